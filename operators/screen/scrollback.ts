import type { KeptLine } from './kept-line.js';

/** The last `limit` lines that have scrolled off the screen. */
export class Scrollback {
  private lines: KeptLine[] = [];

  constructor(readonly limit: number) {}

  push(line: KeptLine): void {
    if (this.limit === 0) return;
    if (this.lines.length >= 2 * this.limit) this.lines = this.lines.slice(-this.limit);
    this.lines.push(line);
  }

  /** Removes and returns the newest lines, oldest first. */
  takeBack(count: number): KeptLine[] {
    this.lines = this.lines.slice(-this.limit);
    return this.lines.splice(Math.max(0, this.lines.length - count));
  }

  clear(): void {
    this.lines = [];
  }

  /** Costs nothing until it is called: an array is only ever appended to or replaced, so its past is fixed. */
  snapshot(): () => readonly KeptLine[] {
    const { lines, limit } = this;
    const end = lines.length;
    return () => lines.slice(Math.max(0, end - limit), end);
  }
}
