import { asyncScheduler } from 'rxjs';

/** The time since a command last printed or was given input. */
export interface Pause {
  readonly quietMs: number;
  /** Whether a wait has ended on a guess during this pause. */
  readonly isGuessed: boolean;
  /** Since the last input, the longest pause that was guessed at and then ended by itself. */
  readonly longestFalseAlarmMs: number;
  /** How often the command has been given input. */
  readonly inputs: number;
}

/** Follows the pauses of one command, from each of its waits to the next. */
export class Pauses {
  private since = asyncScheduler.now();
  private isGuessed = false;
  private longestFalseAlarmMs = 0;
  private inputs = 0;

  get current(): Pause {
    const { isGuessed, longestFalseAlarmMs, inputs } = this;
    return { quietMs: asyncScheduler.now() - this.since, isGuessed, longestFalseAlarmMs, inputs };
  }

  noteOutput(): void {
    const now = asyncScheduler.now();
    if (this.isGuessed) this.longestFalseAlarmMs = Math.max(this.longestFalseAlarmMs, now - this.since);
    this.isGuessed = false;
    this.since = now;
  }

  noteInput(): void {
    this.noteOutput();
    this.longestFalseAlarmMs = 0;
    this.inputs++;
  }

  noteGuess(): void {
    this.isGuessed = true;
  }
}
