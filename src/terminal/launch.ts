import { type PipeOptions, StandardPipes } from '../../drivers/process/standard-pipes.js';
import { checkInheritEnv, type InheritEnv, withoutUninherited } from '../../drivers/pty/inherited-environment.js';
import { ownEnvironment } from '../../drivers/pty/own-environment.js';
import { requirePtys } from '../../drivers/pty/platform.js';
import { type PtyOptions, PtyProcess } from '../../drivers/pty/pty-process.js';
import { checkOptions } from '../../operators/options.js';
import { EMULATOR_OPTIONS, type EmulateOptions } from '../../operators/screen/emulate-options.js';
import { PTY_OPTIONS } from '../pty.js';
import { IsolatedHome, type IsolateOptions } from './isolated-home.js';

export interface TerminalOptions extends PtyOptions, PipeOptions, EmulateOptions {
  /** For every wait that does not give its own. The default is 10,000. Matchers take it where it is longer than theirs. */
  readonly timeoutMs?: number;
  /** With a list, the program gets only these of `process.env`, and the basic ones such as PATH. With `isolate`, the default is the empty list. */
  readonly inheritEnv?: InheritEnv;
  /** Gives the program a temporary home, which is also its working folder unless `cwd` is given. `close()` removes it. */
  readonly isolate?: boolean | IsolateOptions;
  /** Writes an asciicast of the run to this file. */
  readonly record?: string;
  /** Writes a trace of the test's steps to this HTML file, at `close()`. */
  readonly trace?: string;
  /** Keeps these texts out of errors, traces, snapshots, pictures and recordings. */
  readonly secrets?: readonly string[];
}

export const TERMINAL_OPTIONS = [
  ...new Set([...PTY_OPTIONS, ...EMULATOR_OPTIONS]),
  'timeoutMs',
  'inheritEnv',
  'isolate',
  'stdin',
  'stdout',
  'stderr',
  'record',
  'trace',
  'secrets',
] as const;

export function checkedLaunch(options: TerminalOptions): TerminalOptions {
  const checked = checkOptions('launch', options, TERMINAL_OPTIONS);
  if (checked.isolate && checked.isolate !== true) checkOptions('isolate', checked.isolate, ['files']);
  checkInheritEnv(checked.inheritEnv);
  const { stdin = '', stdout = 'pipe', stderr = 'pipe' } = checked;
  if (typeof stdin !== 'string' && !(stdin instanceof Uint8Array) && !Buffer.isBuffer(stdin))
    throw new TypeError('stdin must be a string or bytes. Read a file or a stream first.');
  if (stdout !== 'pipe' || stderr !== 'pipe')
    throw new TypeError("stdout and stderr can only be 'pipe'. Leave one out to have it on the terminal.");
  requirePtys();
  return checked;
}

/** Leaves nothing behind if it throws. */
export function startProgram(
  file: string,
  args: readonly string[],
  options: TerminalOptions,
): { pty: PtyProcess; pipes: StandardPipes; home: IsolatedHome | undefined } {
  const home = options.isolate ? new IsolatedHome(options.isolate) : undefined;
  const pipes = new StandardPipes();
  try {
    const env = ownEnvironment({
      ...withoutUninherited(options.inheritEnv ?? !home),
      ...(home?.environment(options.env, options.inheritEnv) ?? options.env),
    });
    const program = home && options.cwd === undefined ? home.locate(file) : file;
    pipes.open(options);
    const cwd = options.cwd ?? home?.path;
    return { pty: new PtyProcess(program, args, { ...options, cwd, env, redirections: pipes.theirs }), pipes, home };
  } catch (error) {
    pipes.close();
    home?.remove();
    throw error;
  }
}
