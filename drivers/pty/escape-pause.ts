import type { TtyWait } from '../process/tty-readers.js';

/** Node's readline, GNU readline and prompt_toolkit wait 500 ms for the rest of a sequence. Some round that up. */
const LONGEST_DECISION_MS = 510;
/** By then such a timer has fired, even if it was set late. */
const FIXED_PAUSE_MS = 600;

/**
 * The time after a lone ESC in which a program would take the next key for the rest of a sequence, or for Alt.
 * A program that is still making up its mind waits for input with a short time limit.
 */
export class EscapePause {
  private startedAt: number;
  private hasBeenRead = false;

  constructor(now: number) {
    this.startedAt = now;
  }

  /** The program's timer starts only when it has got to the ESC. */
  noteBusy(now: number): void {
    if (!this.hasBeenRead) this.startedAt = now;
  }

  isOver({ interest, wakesInMs }: TtyWait, now: number): boolean {
    this.hasBeenRead = true;
    const isSeen = interest === 'reading' || interest === 'listening';
    return (isSeen && wakesInMs > LONGEST_DECISION_MS) || now - this.startedAt >= FIXED_PAUSE_MS;
  }
}
