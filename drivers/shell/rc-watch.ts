import { readIfAllowed } from '../process/proc-files.js';
import type { TtyInterest } from '../process/tty-readers.js';
import { interestOfForeground } from '../pty/foreground.js';
import type { ShellProgram } from '../pty/program.js';
import { PtyProcess } from '../pty/pty-process.js';

/** How the user's files keep a shell from starting. */
export type RcTrouble = 'exec' | 'question' | 'full-screen';

const END_OF_INPUT = '\x04';
// These count calls of `check`, which come 100 ms apart.
const CHECKS_FOR_QUESTION = 3;
/** Uneven, so that output on a timer is not taken for replies. */
const CHECKS_FOR_GUESSES = [10, 2, 6, 2];
const CHECKS_FOR_REPLY = 2;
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
  private checksForReply = 0;
  private questions = 0;

  /** `args` are those of the shell, if it is our own child. */
  constructor(
    private readonly pty: ShellProgram,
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
    const { pty } = this;
    const interest = this.args && pty instanceof PtyProcess ? interestOfForeground(pty.device, pty.pid) : 'unknown';
    const { hasPrinted } = this;
    this.hasPrinted = false;
    const isStubborn = interest === 'unknown' ? this.guess(hasPrinted) : this.observe(interest, hasPrinted);
    return isStubborn ? 'question' : undefined;
  }

  private observe(interest: TtyInterest, hasPrinted: boolean): boolean {
    const isWaiting = interest === 'reading' || (interest === 'listening' && !hasPrinted);
    this.waitingChecks = isWaiting ? this.waitingChecks + 1 : 0;
    if (this.waitingChecks < CHECKS_FOR_QUESTION) return false;
    if (++this.questions > MAX_QUESTIONS) return true;
    this.endInput();
    return false;
  }

  /** A question that is asked again shows as output right after each end of input. */
  private guess(hasPrinted: boolean): boolean {
    if (this.checksForReply > 0) {
      this.checksForReply = hasPrinted ? 0 : this.checksForReply - 1;
      if (hasPrinted) this.questions++;
      else if (this.checksForReply === 0) this.questions = 0;
    }
    if (this.questions >= CHECKS_FOR_GUESSES.length) return true;
    this.waitingChecks = hasPrinted ? 0 : this.waitingChecks + 1;
    if (this.waitingChecks < CHECKS_FOR_GUESSES[this.questions]) return false;
    this.checksForReply = CHECKS_FOR_REPLY;
    this.endInput();
    return false;
  }

  private endInput(): void {
    this.waitingChecks = 0;
    this.pty.write(END_OF_INPUT);
  }

  /** The last arguments survive the wrappers that a shell is started through, but not an `exec` in the user's files. */
  private isReplaced(): boolean {
    if (!this.args) return false;
    const commandLine = readIfAllowed(`/proc/${this.pty.pid}/cmdline`);
    // zsh rewrites `--no-zle` as `--no_zle` in place.
    const plain = (text: string): string => text.replaceAll('_', '-');
    return !!commandLine && !plain(commandLine).includes(plain(`\0${this.args.slice(-2).join('\0')}\0`));
  }
}
