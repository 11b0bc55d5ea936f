import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { findProject } from '../agent/keeper/address.js';
import { callKeeper } from '../agent/keeper/client.js';
import type { Reply } from '../agent/tools/outgoing.js';
import { NoShellError } from '../errors.js';
import { type ShellFlags, toShellOptions } from './arguments.js';
import { withProgress } from './cp.js';

/** EX_TEMPFAIL */
const STILL_RUNNING = 75;
/** As after SIGINT. A stopped command is no success, whatever code its program gave. */
const STOPPED = 130;
const VIA_HINT = ' A shell that was opened with --via needs the same --via in every call.';

/** Those that are not named here are the tool's arguments. */
export interface KeptFlags extends ShellFlags {
  readonly json?: boolean;
  readonly budget: number;
  readonly maxShells?: number;
  readonly timeout?: number;
  readonly stdin?: boolean;
  readonly tty?: boolean;
}

/** Calls an MCP tool in the keeper, prints its reply, and gives the exit code. */
export async function callTool(tool: string, words: object, flags: KeptFlags): Promise<number> {
  const { json, budget, maxShells, timeout, stdin, cwd, shell, rc, login, via, inheritEnv, size, ...others } = flags;
  const input = {
    ...words,
    ...others,
    timeoutMs: timeout,
    // The parser says true for a `--no-tty` that was not given, which is no request for a terminal.
    tty: flags.tty === false ? false : undefined,
    // Whoever gives a relative path means it from where they stand, which the shell may have left.
    cwd: cwd && !via ? resolve(cwd) : cwd,
  };
  const bytes = stdin ? await (await import('node:stream/consumers')).buffer(process.stdin) : undefined;
  const options = toShellOptions({ shell, rc, login, via, inheritEnv, size });
  const client = { id: randomUUID() };
  const call = { tool, client, input, options, insists: true, stdin: bytes?.toString('base64'), budget, maxShells };
  const ask = (onProgress?: (text: string) => void): Promise<Reply> => callKeeper(call, findProject(), { onProgress });
  const { text, structured } = await (tool === 'cp' ? withProgress(ask) : ask()).catch((error: unknown) => {
    // Each carrier has a keeper of its own, and --open would open this name on the wrong host.
    if (!via && error instanceof NoShellError) error.message += VIA_HINT;
    throw error;
  });
  process.stdout.write(`${json ? JSON.stringify(structured) : text}\n`);
  const { reason, exitCode, stoppedBy } = structured;
  if (reason === undefined) return 0;
  if (stoppedBy && exitCode === 0) return STOPPED;
  return reason === 'completed' ? Number(exitCode) : STILL_RUNNING;
}
