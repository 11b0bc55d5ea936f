import { readIfAllowed } from '../process/proc-files.js';
import { interestOfForeground } from '../pty/foreground.js';
import type { PtyProcess } from '../pty/pty-process.js';

/** How the user's files keep a shell from starting. */
export type RcTrouble = 'exec' | 'question' | 'full-screen';

const END_OF_INPUT = '\x04';
// These count calls of `check`, which come 100 ms apart.
const CHECKS_FOR_QUESTION = 3;
const CHECKS_FOR_GUESS = 10;
const CHECKS_FOR_FULL_SCREEN = 15;
const MAX_QUESTIONS = 4;

/**
 * Sees a shell through the user's rc and profile files. Nobody is there to answer them, so a question gets the end of
 * input. Where the processes cannot be seen, so does a pause: input that nobody reads is discarded before a command.
 */
export class RcWatch {
  /** Whether the shell is in the user's files. */
  isActive = false;
  private hasPrinted = false;
  private waitingChecks = 0;
  private fullScreenChecks = 0;
  private questions = 0;

  /** `args` are those of the shell, if it is our own child. */
  constructor(
    private readonly pty: PtyProcess,
    private readonly args?: readonly string[],
  ) {}

  notePrinting(): void {
    this.hasPrinted = true;
  }

  check(isFullscreen: boolean): RcTrouble | undefined {
    if (!this.isActive) return undefined;
    if (this.isReplaced()) return 'exec';
    // It may be tmux, where a key would reach the user's own programs.
    if (isFullscreen) return ++this.fullScreenChecks >= CHECKS_FOR_FULL_SCREEN ? 'full-screen' : undefined;
    const interest = this.args ? interestOfForeground(this.pty.device, this.pty.pid) : 'unknown';
    const isWaiting = interest === 'reading' || (interest !== 'none' && !this.hasPrinted);
    this.hasPrinted = false;
    this.waitingChecks = isWaiting ? this.waitingChecks + 1 : 0;
    if (this.waitingChecks < (interest === 'unknown' ? CHECKS_FOR_GUESS : CHECKS_FOR_QUESTION)) return undefined;
    this.waitingChecks = 0;
    if (interest !== 'unknown' && ++this.questions > MAX_QUESTIONS) return 'question';
    this.pty.write(END_OF_INPUT);
    return undefined;
  }

  /** The last arguments survive the wrappers that a shell is started through, but not an `exec` in the user's files. */
  private isReplaced(): boolean {
    if (!this.args) return false;
    const commandLine = readIfAllowed(`/proc/${this.pty.pid}/cmdline`);
    // zsh rewrites `--no-zle` as `--no_zle` in place.
    const plain = (text: string): string => text.replaceAll('_', '-');
    return !!commandLine && !plain(commandLine).includes(plain(this.args.slice(-2).join('\0')));
  }
}
