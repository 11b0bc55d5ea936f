import type { Socket } from 'node:net';
import { dirname, resolve } from 'node:path';
import { PtyrxError } from '../../../drivers/errors.js';
import { quotePosix } from '../../../drivers/shell/dialects/quoting.js';
import type { ShellOptions } from '../../shell/options.js';
import { TOOLS } from '../tools/all.js';
import type { Reply } from '../tools/outgoing.js';
import { CALLER_GONE, type Call } from '../tools/tool.js';
import { settingsOf } from '../tools/tool-server.js';
import type { Run } from '../workspace/named-shell.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Address } from './address.js';
import { copyFile, type FilePlace } from './copy-file.js';
import { type ClientMessage, send, type ToolRequest } from './messages.js';

/**
 * Runs an MCP tool for a client. If that goes away, its command goes on, and the next wait has the text.
 * The reply leaves `reserved` characters of its budget free.
 */
export function answerCall(
  workspace: Workspace,
  request: ToolRequest,
  socket: Socket,
  messages: AsyncIterator<ClientMessage, void>,
  reserved: number,
): Promise<Reply> {
  const { budget, maxShells, maxWaitMs, address, insists, input, stdin, secrets, client } = request;
  const settings = settingsOf('the keeper', { ...optionsOf(request), budget, maxShells, maxWaitMs });
  const controller = new AbortController();
  void messages.next().then(({ value }) => controller.abort(value?.type === 'cancel' ? value.reason : CALLER_GONE));
  const call: Call = {
    ...settings,
    signal: controller.signal,
    // Nothing piles up for a client that has stopped reading.
    onProgress: (text) => socket.writableLength === 0 && send(socket, { type: 'progress', text }),
    budget: settings.budget - reserved,
    opener: { ...settings.opener, insists, client },
    stdin: stdin === undefined ? undefined : Buffer.from(stdin, 'base64'),
    secrets,
    attachLine: (run) => attachLine(address, run),
  };
  if (request.tool === 'cp') return copyFile(workspace, (input as { places: FilePlace[] }).places, request.cwd, call);
  const tool = TOOLS.find(({ name }) => name === request.tool);
  if (!tool) throw new PtyrxError(`The keeper has no tool "${request.tool}". Close its shells, to start a new one.`);
  return tool.handle(workspace, input, call);
}

/** The shell, or its carrier, starts in the client's folder and with its variables, and with none of ours. */
function optionsOf({ options, cwd, env: theirs }: ToolRequest): ShellOptions {
  const env = { ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])), ...theirs };
  return options.via
    ? { ...options, carrier: { cwd, env } }
    : { ...options, cwd: resolve(cwd, options.cwd ?? '.'), env };
}

/** It names the keeper and the program in full, since an MCP client starts its servers in a folder and environment of its own. */
function attachLine({ project, via, path }: Address, { id, name, isBackground }: Run): string {
  const quote = (word: string): string => (/^[\w./][\w./-]*$/.test(word) ? word : quotePosix(word));
  const ptyrx = [process.execPath, process.argv[1]].map(quote).join(' ');
  const flags = `${isBackground ? ` --id ${id}` : ''}${via ? ` --via ${quote(JSON.stringify(via))}` : ''}`;
  const words = name.startsWith('-') ? `${flags} -- ${quote(name)}` : ` ${quote(name)}${flags}`;
  return `XDG_RUNTIME_DIR=${quote(dirname(dirname(path)))} PTYRX_PROJECT=${quote(project)} ${ptyrx} shell attach${words}`;
}
