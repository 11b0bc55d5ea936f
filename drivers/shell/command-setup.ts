import type { Environment } from '../process/find-program.js';
import type { InputSource } from './input-source.js';

/** What holds for one command only. */
export interface CommandSetup {
  readonly cwd?: string;
  readonly env?: Environment;
  readonly stdin?: InputSource;
  /** Takes the standard error. The bytes are valid only during the call. */
  readonly onStderr?: (bytes: Uint8Array) => void;
}

/** One offer of a command to one shell. */
export interface PreparedCommand {
  /** What the shell is to run. */
  readonly text: string;
  /** How many characters travel beside the text. */
  readonly extraLength?: number;
  /** The command has started. Until then its input is left alone, since it may have to be offered again. */
  start?(): void;
  /** Hands over the last of the standard error, and frees what was made for the command. */
  close?(): Promise<void> | void;
}

export function isPlain({ cwd, env, stdin, onStderr }: CommandSetup): boolean {
  return [cwd, env, stdin, onStderr].every((part) => part === undefined);
}
