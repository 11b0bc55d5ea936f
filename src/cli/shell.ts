import { callKeeper } from '../keeper/client.js';
import { type ShellFlags, toShellOptions } from './arguments.js';

/** EX_TEMPFAIL */
const STILL_RUNNING = 75;

export interface KeptFlags extends ShellFlags {
  readonly json?: boolean;
  readonly budget: number;
  readonly timeout?: number;
  readonly pattern?: string;
  readonly id?: number;
  readonly background?: boolean;
  readonly keys?: readonly string[];
  readonly paste?: boolean;
}

/** Calls an MCP tool in the keeper, prints its reply, and gives the exit code. */
export async function callTool(tool: string, words: object, flags: KeptFlags): Promise<number> {
  const { budget, timeout: timeoutMs, pattern, id, background, keys, paste } = flags;
  const input = { ...words, timeoutMs, pattern, id, background, keys, paste };
  const { text, structured } = await callKeeper({ tool, input, options: toShellOptions(flags), budget });
  process.stdout.write(`${flags.json ? JSON.stringify(structured) : text}\n`);
  const { reason, exitCode } = structured;
  if (reason === undefined) return 0;
  return reason === 'completed' ? Number(exitCode ?? 1) : STILL_RUNNING;
}
