import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';
import { resolve as resolvePath } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PtyrxError } from '../../drivers/errors.js';
import { withoutHostTerminal } from '../../drivers/pty/own-environment.js';
import type { Call, Reply } from '../mcp/tool.js';
import type { ShellOptions } from '../shell/options.js';
import { version } from '../version.js';
import { socketPathFor } from './address.js';
import { type KeeperMessage, messagesOf, send, type ToolRequest } from './messages.js';

/** A keeper that is just ending may drop a connection before its greeting. */
const ATTEMPTS = 5;
/** What the keeper itself needs. The rest of its first client's variables must not reach the shells of others. */
const KEEPER_VARIABLES = /^(PATH|HOME|TMPDIR|XDG_CACHE_HOME|PTYRX_.*|NODE_V8_COVERAGE)$/;

export interface Connection {
  readonly socket: Socket;
  readonly messages: AsyncGenerator<KeeperMessage, void>;
}

/** Has the keeper run an MCP tool. The request is sent once at most. */
export async function callKeeper(
  request: Omit<ToolRequest, 'type'>,
  { signal, onProgress }: Partial<Pick<Call, 'signal' | 'onProgress'>> = {},
): Promise<Reply> {
  const { socket, messages } = await connectToKeeper(request.options.via);
  const cancel = (): void => send(socket, { type: 'cancel', reason: String(signal?.reason) });
  try {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', cancel);
    send(socket, { ...request, type: 'call', options: asOurs(request.options) });
    for await (const message of messages) {
      if (message.type === 'reply') return message.reply;
      if (message.type === 'error') throw new PtyrxError(message.text);
      if (message.type === 'progress') onProgress?.(message.text);
    }
    throw new PtyrxError(
      'The keeper has died, and its shells with it. The command may have run, so check before you repeat it.',
    );
  } finally {
    signal?.removeEventListener('abort', cancel);
    socket.destroy();
  }
}

/** Starts the keeper if none answers. */
export async function connectToKeeper(via: readonly string[] | undefined): Promise<Connection> {
  const path = socketPathFor(via);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const socket = connect(path);
    const messages = messagesOf<KeeperMessage>(socket);
    const { value: hello } = await messages.next();
    if (hello?.type === 'hello' && hello.version === version()) return { socket, messages };
    socket.destroy();
    if (hello?.type === 'hello') {
      throw new PtyrxError(
        `The keeper is ptyrx ${hello.version}, and this is ${version()}. Close its shells with that version first.`,
      );
    }
    await startKeeper(path, via !== undefined);
  }
  throw new PtyrxError(`No keeper could be started at ${path}. Try \`ptyrx doctor\`.`);
}

/** A carrier runs in the keeper's own folder and environment, so there it gets ours. */
function startKeeper(path: string, hasCarrier: boolean): Promise<void> {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => hasCarrier || KEEPER_VARIABLES.test(name)),
  );
  const main = fileURLToPath(new URL('main.js', import.meta.url));
  const cwd = hasCarrier ? undefined : '/';
  const keeper = spawn(process.execPath, [main, path], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  keeper.unref();
  return new Promise((resolve, reject) => {
    keeper.on('error', reject);
    keeper.stdout.on('data', () => keeper.stdout.destroy()).on('close', resolve);
  });
}

function asOurs(options: ShellOptions): ShellOptions {
  if (options.via) return options;
  const { cwd = '.' } = options;
  const env = { ...process.env, ...withoutHostTerminal() };
  return { ...options, env, cwd: resolvePath(cwd) };
}
