import { randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { findProject } from '../agent/keeper/address.js';
import { callKeeper } from '../agent/keeper/client.js';
import { addTools } from '../agent/mcp/register-tools.js';
import { useLinearRegExps } from '../agent/tools/linear-regexps.js';
import { settingsOf, ToolServer } from '../agent/tools/tool-server.js';
import { version } from '../version.js';
import { type ShellFlags, toShellOptions } from './arguments.js';

const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

export async function serveMcp(
  flags: ShellFlags & {
    readonly budget: number;
    readonly maxShells: number;
    readonly maxWait?: number;
    readonly keep?: boolean;
  },
): Promise<number> {
  useLinearRegExps();
  const { budget, maxShells, maxWait: maxWaitMs } = flags;
  const options = toShellOptions(flags);
  const limits = { budget, maxShells, maxWaitMs };
  // Many clients start their servers in one folder, whatever the project. With a carrier, --cwd is the far side's.
  const project = findProject(flags.via ? undefined : flags.cwd);
  const settings = settingsOf('ptyrx mcp', { ...options, ...limits });
  if (flags.keep) {
    // At once, since the server would cancel its calls as it closes, and so interrupt the commands that are to be kept.
    whenClientGoes(() => process.exit(0));
    const client = { id: randomUUID(), pid: process.pid };
    serve(({ name }, input, caller) => callKeeper({ tool: name, client, input, options, ...limits }, project, caller));
    return 0;
  }
  const tools = new ToolServer(settings);
  const clientHasGone = new Promise<void>(whenClientGoes);
  const server = serve((...call) => tools.perform(...call));
  await clientHasGone;
  await tools.close();
  await server.close();
  process.stdin.destroy();
  return 0;
}

/** The client's first message says which era of the protocol it speaks. */
function serve(perform: Parameters<typeof addTools>[1]): ReturnType<typeof serveStdio> {
  const create = (): McpServer => {
    const server = new McpServer({ name: 'ptyrx', version: version() });
    addTools(server, perform);
    return server;
  };
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  // The transport lets go of the input past its limit. The client is then told by our exit, and is not left waiting.
  process.stdin.once('pause', () => process.stdin.destroy());
  return serveStdio(create, { transport, onerror: ({ message }) => process.stderr.write(`ptyrx: ${message}\n`) });
}

function whenClientGoes(act: () => void): void {
  process.stdin.on('end', act).on('close', act);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, act);
}
