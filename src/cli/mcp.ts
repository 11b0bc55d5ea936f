import { setFlagsFromString } from 'node:v8';
import { createServer } from '../mcp/server.js';
import { stdioTransport } from '../mcp/stdio-transport.js';
import { Workspace } from '../workspace/workspace.js';
import { type ShellFlags, toShellOptions } from './arguments.js';

const MIN_BUDGET = 1000;

export async function serveMcp(
  flags: ShellFlags & { readonly budget: number; readonly maxShells: number },
): Promise<number> {
  if (flags.budget < MIN_BUDGET)
    throw new RangeError(`--budget must be at least ${MIN_BUDGET}, but got ${flags.budget}.`);
  // A model's pattern, such as `(\w+\s?)+ ready`, could otherwise hold the server up for years.
  setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
  const workspace = new Workspace(toShellOptions(flags), flags.maxShells);
  const server = createServer(workspace, flags.budget);
  const clientHasGone = new Promise((resolve) => {
    process.stdin.on('end', resolve).on('close', resolve);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  await server.connect(stdioTransport(process.stdin, process.stdout));
  await clientHasGone;
  await workspace.closeAll();
  await server.close();
  process.stdin.destroy();
  return 0;
}
