import { McpServer } from '@modelcontextprotocol/server';
import { callKeeper } from '../keeper/client.js';
import { addTools, MIN_BUDGET, registerTools } from '../mcp/register-tools.js';
import { stdioTransport } from '../mcp/stdio-transport.js';
import { useLinearRegExps } from '../tools/linear-regexps.js';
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
  useLinearRegExps();
  const { budget, maxShells, maxWait: maxWaitMs } = flags;
  const server = new McpServer({ name: 'ptyrx', version: version() });
  const options = toShellOptions(flags);
  const limits = { budget, maxShells, maxWaitMs };
  if (flags.keep) {
    addTools(server, ({ name }, input, call) => callKeeper({ tool: name, input, options, ...limits }, call));
    // At once, since the server would cancel its calls as it closes, and so interrupt the commands that are to be kept.
    whenClientGoes(() => process.exit(0));
    await server.connect(stdioTransport(process.stdin, process.stdout));
    return 0;
  }
  const tools = registerTools(server, { ...options, ...limits });
  const clientHasGone = new Promise<void>(whenClientGoes);
  await server.connect(stdioTransport(process.stdin, process.stdout));
  await clientHasGone;
  await tools.close();
  await server.close();
  process.stdin.destroy();
  return 0;
}

function whenClientGoes(act: () => void): void {
  process.stdin.on('end', act).on('close', act);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, act);
}
