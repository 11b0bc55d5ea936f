import type { Environment } from '../process/find-program.js';
import type { InputSource } from './input-source.js';

/** What holds for one command only. */
export interface CommandSetup {
  readonly cwd?: string;
  readonly env?: Environment;
  readonly stdin?: InputSource;
  /** Its output goes to a pipe, and its input is empty unless `stdin` is given. */
  readonly isPiped?: true;
  /** Takes the standard error. */
  readonly onStderr?: (bytes: Uint8Array) => void;
}

/** One offer of a command to one shell. */
export interface PreparedCommand {
  /** What the shell is to run. */
  readonly text: string;
  /** The command has started. Until then its input is left alone, since it may have to be offered again. */
  start?(): void;
  /** The command has ended. Hands over the last of its piped output. */
  end?(): void;
  /** Hands over the last of the standard error, and frees what was made for the command. */
  close?(): Promise<void> | void;
}

export function isPlain({ cwd, env, stdin, isPiped, onStderr }: CommandSetup): boolean {
  return [cwd, env, stdin, isPiped, onStderr].every((part) => part === undefined);
}
