import { setFlagsFromString } from 'node:v8';
import { McpServer } from '@modelcontextprotocol/server';
import { MIN_BUDGET, registerTools } from '../mcp/register-tools.js';
import { stdioTransport } from '../mcp/stdio-transport.js';
import { version } from '../version.js';
import { type ShellFlags, toShellOptions } from './arguments.js';

export async function serveMcp(
  flags: ShellFlags & { readonly budget: number; readonly maxShells: number; readonly maxWait?: number },
): Promise<number> {
  if (flags.budget < MIN_BUDGET)
    throw new RangeError(`--budget must be at least ${MIN_BUDGET}, but got ${flags.budget}.`);
  // A model's pattern, such as `(\w+\s?)+ ready`, could otherwise hold the server up for years.
  setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
  const { budget, maxShells, maxWait: maxWaitMs } = flags;
  const server = new McpServer({ name: 'ptyrx', version: version() });
  const tools = registerTools(server, { ...toShellOptions(flags), budget, maxShells, maxWaitMs });
  const clientHasGone = new Promise((resolve) => {
    process.stdin.on('end', resolve).on('close', resolve);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  await server.connect(stdioTransport(process.stdin, process.stdout));
  await clientHasGone;
  await tools.close();
  await server.close();
  process.stdin.destroy();
  return 0;
}
