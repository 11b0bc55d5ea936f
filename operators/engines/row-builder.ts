import { COVERED, putCell, Row, WIDE, WORDS } from '../screen/row.js';

/** Packs an engine's cells from left to right, into a whole row: every wide cell is followed by one covered cell. */
export class RowBuilder {
  private readonly words: Int32Array;
  private marks: string[] | undefined;
  private at = 0;

  constructor(cols: number) {
    this.words = new Int32Array(cols * WORDS);
  }

  /** Returns the number of columns taken. */
  add(codePoint: number, wide: boolean, flags: number, fg: number, bg: number): number {
    const twoColumns = wide && this.at + 2 * WORDS <= this.words.length;
    this.at = putCell(this.words, this.at, codePoint, twoColumns ? flags | WIDE : flags, fg, bg);
    if (twoColumns) this.at = putCell(this.words, this.at, 0, flags | COVERED, fg, bg);
    return twoColumns ? 2 : 1;
  }

  setMarks(x: number, marks: string): void {
    this.marks ??= [];
    this.marks[x] = marks;
  }

  /** The result shares the builder's memory, so it is valid until the next `add`. */
  finish(): Row {
    const row = new Row(this.words, this.marks);
    this.marks = undefined;
    this.at = 0;
    return row;
  }
}
