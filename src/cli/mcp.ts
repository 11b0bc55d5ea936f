import { setFlagsFromString } from 'node:v8';
import { McpServer } from '@modelcontextprotocol/server';
import { callKeeper } from '../keeper/client.js';
import { addTools, MIN_BUDGET, registerTools } from '../mcp/register-tools.js';
import { stdioTransport } from '../mcp/stdio-transport.js';
import { version } from '../version.js';
import { type ShellFlags, toShellOptions } from './arguments.js';

export async function serveMcp(
  flags: ShellFlags & {
    readonly budget: number;
    readonly maxShells: number;
    readonly maxWait?: number;
    readonly keep?: boolean;
  },
): Promise<number> {
  if (flags.budget < MIN_BUDGET)
    throw new RangeError(`--budget must be at least ${MIN_BUDGET}, but got ${flags.budget}.`);
  // A model's pattern, such as `(\w+\s?)+ ready`, could otherwise hold the server up for years.
  setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
  const { budget, maxShells, maxWait: maxWaitMs } = flags;
  const server = new McpServer({ name: 'ptyrx', version: version() });
  const options = toShellOptions(flags);
  const limits = { budget, maxShells, maxWaitMs };
  const tools = flags.keep ? undefined : registerTools(server, { ...options, ...limits });
  if (flags.keep)
    addTools(server, ({ name }, input, call) => callKeeper({ tool: name, input, options, ...limits }, call));
  const clientHasGone = new Promise((resolve) => {
    process.stdin.on('end', resolve).on('close', resolve);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  await server.connect(stdioTransport(process.stdin, process.stdout));
  await clientHasGone;
  // Closing the server would cancel its calls, and so interrupt the commands that are to be kept.
  if (!tools) process.exit(0);
  await tools.close();
  await server.close();
  process.stdin.destroy();
  return 0;
}
