/** Input boxes take an Enter for part of a paste until 120 ms after the key before it. */
const GAP_MS = 150;

/** The time after a key in which a program that detects a paste by time would take Enter for a line break. */
export class EnterPause {
  private startedAt = -Infinity;
  private hasBeenRead = true;

  noteInput(now: number): void {
    this.startedAt = now;
    this.hasBeenRead = false;
  }

  /** The program's clock starts only when it has got to the key. */
  noteBusy(): void {
    if (!this.hasBeenRead) this.startedAt = Infinity;
  }

  /** Call when the program is ready for a key. */
  isOver(now: number): boolean {
    this.hasBeenRead = true;
    this.startedAt = Math.min(this.startedAt, now);
    return now - this.startedAt >= GAP_MS;
  }
}
