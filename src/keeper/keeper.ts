import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { z } from 'zod';
import { messageOf, PtyrxError } from '../../drivers/errors.js';
import type { Reply } from '../mcp/tool.js';
import { TOOLS } from '../mcp/tools.js';
import { version } from '../version.js';
import { Workspace } from '../workspace/workspace.js';
import { type ClientMessage, messagesOf, send, type ToolRequest } from './messages.js';
import { showShell } from './show-shell.js';

/** For the client that has started this keeper to arrive. */
const FIRST_CLIENT_MS = 10_000;
const ASK_THE_USER = (shell: unknown): string =>
  `Do not ask for the password. Ask your user to type it, after running: ptyrx shell attach ${shell}`;

/** Serves one workspace until it has neither a shell nor a client. */
export async function serve(path: string): Promise<void> {
  const workspace = new Workspace({}, 8);
  let clients = 0;
  let mayEnd = false;
  const endIfUnused = (): void => {
    if (mayEnd && clients === 0 && workspace.isEmpty) server.close();
  };
  setTimeout(() => {
    mayEnd = true;
    endIfUnused();
  }, FIRST_CLIENT_MS).unref();
  const server = createServer(async (socket) => {
    clients++;
    try {
      if (await converse(workspace, socket)) mayEnd = true;
    } catch (error) {
      mayEnd = true;
      send(socket, { type: 'error', text: messageOf(error) });
    } finally {
      socket.end();
      clients--;
    }
    endIfUnused();
  });
  await once(server.listen(path), 'listening');
}

/** False if nothing was asked, as when another keeper looks whether this one is alive. */
async function converse(workspace: Workspace, socket: Socket): Promise<boolean> {
  const messages = messagesOf<ClientMessage>(socket);
  send(socket, { type: 'hello', version: version() });
  const { value: request } = await messages.next();
  if (request?.type === 'attach') await showShell(workspace, request.shell, socket, messages);
  if (request?.type === 'call') {
    const controller = new AbortController();
    // A client that has gone counts as timed out, so its command goes on and the next wait has the text.
    void messages.next().then(({ value }) => controller.abort(value?.type === 'cancel' ? value.reason : 'timeout'));
    send(socket, { type: 'reply', reply: await call(workspace, request, socket, controller.signal) });
  }
  return request !== undefined;
}

async function call(workspace: Workspace, request: ToolRequest, socket: Socket, signal: AbortSignal): Promise<Reply> {
  const { options, budget, maxShells, maxWaitMs } = request;
  const tool = TOOLS.find(({ name }) => name === request.tool);
  if (!tool) throw new PtyrxError(`The keeper has no tool "${request.tool}". Close its shells, to start a new one.`);
  const { data: input, error } = tool.inputSchema.safeParse(request.input);
  if (!input) throw new RangeError(z.prettifyError(error));
  const onProgress = (text: string): void => send(socket, { type: 'progress', text });
  const reply = await Workspace.opening({ options, maxShells }, () =>
    tool.handle(workspace, input, { signal, onProgress, budget, maxWaitMs }),
  );
  const { reason, shell, advice } = reply.structured;
  if (reason !== 'password') return reply;
  const more = ASK_THE_USER(shell);
  return { text: `${reply.text}\n${more}`, structured: { ...reply.structured, advice: `${advice}\n${more}` } };
}
