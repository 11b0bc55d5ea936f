import { nextTabStop, TextLine, widthOf } from './text-line.js';

/** When a line grows to this many columns or marks, what it holds is final, so that memory stays bounded. */
const MAX_LINE_COLUMNS = 16 * 1024;
const MAX_MOVE = 1000;

/**
 * The lines that a redraw can still reach, and a cursor. Lines are never wrapped. But a program that moves up counts
 * the rows of the real terminal, so a vertical move lands on one row's worth of a long line: its `segment`.
 */
export class TextPage {
  lines = [new TextLine()];
  y = 0;
  private x = 0;
  private segment: number | undefined;
  private lastWritten = '';
  private saved: { line: TextLine; x: number } | undefined;

  constructor(
    public cols: number,
    public rows: number,
    private readonly onFinal: (line: TextLine, ending: string) => void,
  ) {}

  writeAscii(text: string): void {
    for (let at = 0; at < text.length; ) {
      const part = text.slice(at, at + this.makeRoom());
      this.line.writeAscii(this.x, part);
      this.x += part.length;
      at += part.length;
    }
    this.lastWritten = text[text.length - 1];
  }

  writeCharacter(codePoint: number): void {
    this.makeRoom();
    const character = String.fromCodePoint(codePoint);
    const width = widthOf(codePoint);
    if (width === 0) {
      this.line.combine(this.x, character);
      return;
    }
    this.line.write(this.x, character, width);
    this.x += width;
    this.lastWritten = character;
  }

  repeat(count: number): void {
    const codePoint = this.lastWritten.codePointAt(0);
    if (!codePoint) return;
    const times = Math.min(count, MAX_MOVE);
    if (codePoint < 0x80) this.writeAscii(this.lastWritten.repeat(times));
    else for (let left = times; left > 0; left--) this.writeCharacter(codePoint);
  }

  tab(): void {
    this.makeRoom();
    const stop = nextTabStop(this.x);
    if (this.x >= this.line.width) this.line.write(this.x, '\t', stop - this.x);
    this.x = stop;
  }

  carriageReturn(): void {
    // Line editors force a wrap at the margin with a space and a carriage return.
    const forcedWrap = this.lastWritten === ' ' && this.x > 1 && this.x === this.line.width && this.x % this.cols === 1;
    if (forcedWrap) this.segment = (this.x - 1) / this.cols;
    this.moveToColumn(0);
  }

  /** Also returns the carriage, since output that has not been through a tty has bare line feeds. */
  lineFeed(): void {
    if (this.segment !== undefined && this.segment < this.lastSegment(this.line)) {
      this.moveRows(1);
    } else {
      this.y++;
      this.segment = undefined;
      this.extendToCursor();
      if (this.lastSegment(this.line) > 0) this.segment = 0;
    }
    this.moveToColumn(0);
  }

  moveToColumn(column: number): void {
    this.x = this.segmentStart + Math.min(column, MAX_MOVE);
  }

  moveColumns(count: number): void {
    this.x = Math.min(Math.max(this.x + Math.min(count, MAX_MOVE), 0), MAX_LINE_COLUMNS);
  }

  moveRows(count: number): void {
    let segment =
      this.segment ?? Math.min(Math.floor(Math.max(this.x - 1, 0) / this.cols), this.lastSegment(this.line));
    const column = this.x - (segment ? segment * this.cols : 0);
    for (let left = Math.min(Math.abs(count), this.rows); left > 0; left--) {
      if (count > 0 && segment < this.lastSegment(this.line)) segment++;
      else if (count < 0 && segment > 0) segment--;
      else if (count < 0 && this.y > 0) segment = this.lastSegment(this.lines[--this.y]);
      else if (count > 0 && this.y < this.rows - 1) {
        this.y++;
        segment = 0;
        this.extendToCursor();
      }
    }
    this.segment = this.lastSegment(this.line) > 0 ? segment : undefined;
    this.x = this.segmentStart + column;
  }

  moveToRow(row: number): void {
    const column = this.x - this.segmentStart;
    this.y = Math.min(row, this.rows - 1);
    this.segment = undefined;
    this.extendToCursor();
    this.moveToColumn(column);
  }

  saveCursor(): void {
    this.saved = { line: this.line, x: this.x };
  }

  restoreCursor(): void {
    if (!this.saved) return;
    this.y = Math.max(0, this.lines.indexOf(this.saved.line));
    this.x = this.saved.x;
    this.segment = undefined;
  }

  /** 0 erases to the end, 1 from the start, and 2 both. */
  eraseInLine(mode: number): void {
    const rowEnd = this.segment === undefined ? Infinity : Math.max(this.segmentStart + this.cols, this.x);
    this.line.erase(mode === 0 ? this.x : this.segmentStart, mode === 1 ? this.x + 1 : rowEnd);
  }

  eraseInPage(mode: number): void {
    this.line.erase(mode === 0 ? this.x : 0, mode === 1 ? this.x + 1 : Infinity);
    if (mode !== 1) this.lines.length = this.y + 1;
    if (mode !== 0) for (const line of this.lines.slice(0, this.y)) line.erase(0, Infinity);
  }

  eraseCharacters(count: number): void {
    this.line.erase(this.x, this.x + count);
  }

  /** Inserts blanks at the cursor, or deletes characters for a negative count. */
  shiftCharacters(count: number): void {
    const room = Math.max(0, MAX_LINE_COLUMNS - this.line.width);
    this.line.replace(this.x, this.x + Math.max(-count, 0), Math.min(Math.max(count, 0), MAX_MOVE, room));
  }

  /** Inserts lines at the cursor, or deletes them for a negative count. */
  shiftLines(count: number): void {
    const added = Array.from({ length: Math.min(Math.max(count, 0), this.rows) }, () => new TextLine());
    this.lines.splice(this.y, Math.max(-count, 0), ...added);
    this.segment = undefined;
    this.x = 0;
    this.extendToCursor();
  }

  /** Without the blank lines below the cursor, but for one that stands for the end of the last line with text. */
  usedLines(): TextLine[] {
    return this.lines.slice(0, Math.max(this.y, this.lines.findLastIndex((line) => line.width > 0) + 1) + 1);
  }

  private get line(): TextLine {
    return this.lines[this.y];
  }

  private get segmentStart(): number {
    return this.segment ? this.segment * this.cols : 0;
  }

  private lastSegment(line: TextLine): number {
    return Math.floor(Math.max(line.width - 1, 0) / this.cols);
  }

  private extendToCursor(): void {
    while (this.lines.length <= this.y) this.lines.push(new TextLine());
    for (; this.lines.length > this.rows && this.y > 0; this.y--) this.finishFirstLine();
    if (this.lines.length > this.rows) this.lines.length = this.rows;
  }

  private finishFirstLine(): void {
    this.onFinal(this.lines.shift() as TextLine, '\n');
  }

  /** Returns how many more columns the line can take, which is at least one. */
  private makeRoom(): number {
    // No terminal is wider, and moves that add up would let a few bytes pad a whole line.
    this.x = Math.min(this.x, this.line.width + MAX_MOVE);
    if (this.x >= MAX_LINE_COLUMNS || this.line.marks >= MAX_LINE_COLUMNS) {
      for (; this.y > 0; this.y--) this.finishFirstLine();
      this.onFinal(this.line, '');
      this.lines[0] = new TextLine();
      this.segment = undefined;
      this.x = 0;
    }
    return MAX_LINE_COLUMNS - this.x;
  }
}
