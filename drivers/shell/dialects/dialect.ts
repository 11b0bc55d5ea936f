import type { Environment } from '../../process/find-program.js';
import { quotePosix } from './quoting.js';
import type { Wrapper } from './wrapper.js';

export type ShellName = 'bash' | 'zsh' | 'fish' | 'pwsh' | 'sh' | 'dash' | 'ash';

/** Which of the user's files a shell reads. */
export interface UserFiles {
  readonly rc: boolean;
  readonly login?: boolean;
  readonly env?: Environment;
}

export interface Launch {
  readonly args: string[];
  readonly env?: Environment;
  readonly typed?: string;
  /** Typed once the user's files have been read, since a question in them would take it. The script waits until then. */
  readonly typedLater?: string;
}

/** What differs between shells, outside their scripts. */
export interface Dialect {
  readonly name: ShellName;
  /** A POSIX shell with no prompt hook, which SIGINT makes drop the lines that it has read ahead. */
  readonly isPlain?: true;
  /** The scripts of a local shell, in the order that they run. */
  readonly scripts: readonly string[];
  /** How to start the shell so that it runs what the FIFO at `path` gives it, up to a NUL. */
  launch(path: string, files: UserFiles): Launch;
  assign(name: string, value: string): string;
  export(name: string, value: string): string;
  /** Changes the folder, without a hook, and without a word if it cannot. */
  changeTo(folder: string): string;
  /** Turns the state that a shell has printed into a script, if it is not one already. */
  restore?(state: string): string;
  /** For a command that has settings of its own. */
  readonly wrap: Wrapper;
  /** It prints through handles of its own, which no redirection reaches. */
  readonly cannotPipe?: true;
  /** What a local shell is sent for a command's text, if not the text alone. */
  frame?(text: string): string;
  /** The same, for its script. */
  frameScript?(script: string): string;
  /** Read at the prompt, this makes the shell wait for a command. Empty if the script sees to that itself. */
  readonly arm: string;
  /**
   * Where the shell reads at its prompt: from the mailbox's `fifo`, or `lines` or `keys` from the terminal. Twice the
   * same line does no harm. One that reads `keys` has set up the terminal for its editor. With `nothing`, the
   * terminal's settings are left to the shell: .NET remembers what it has set, and hangs if that is changed.
   */
  readonly reads: 'fifo' | 'lines' | 'keys' | 'nothing';
  /**
   * It acts on SIGINT in another thread. So it gets one before its program does, or it would go on to the next program,
   * and it must come to rest before its next command, or that would be stopped instead.
   */
  readonly hearsSignalsLate?: true;
  /** Makes it drop the rest of the command once the foreground job has ended, if its script traps one. Else SIGINT does. */
  readonly stopSignal?: 'SIGURG';
}

/** Starts a line of a shell's printed state that names what a new shell will lack. */
export const NOT_CARRIED = '#ptyrx-not-carried ';

export function notCarriedIn(state: string): string[] {
  const lines = state.split('\n').filter((line) => line.startsWith(NOT_CARRIED));
  return [...new Set(lines.map((line) => line.slice(NOT_CARRIED.length).trim()))];
}

export function exportPosix(name: string, value: string): string {
  return `\\builtin export ${quotePosix(`${name}=${value}`)}`;
}

export function assignPosix(name: string, value: string): string {
  return `${name}=${quotePosix(value)}`;
}
