/**
 * A wrapped line that is written again after a carriage return, as a progress line that is too long for the terminal
 * is. The screen keeps its earlier rows, and so does the page, but the text has this in their place.
 */
export interface Restart {
  readonly line: TextRow;
  /** The row on which the line has begun again, and which stands for all of it. */
  holder: TextRow;
  /** The columns of `line` at which the cursor's row begins, and at which the last write ended. */
  offset: number;
  end: number;
  /** The program has gone back to one of the rows, so it knows about the wrap, and the rows are the truth again. */
  isUndone: boolean;
}

/** Stands for a cell that holds nothing. It reads as a space, except at the end of a row, as on a screen. */
const BLANK = '\0';
const TAB = 9;

/** The text of a row. It is a string while it is only appended to, and an array of columns once it is redrawn. */
export class TextRow {
  /** In columns, up to the last that was written. */
  width = 0;
  /** How often it has been drawn on. */
  edits = 0;
  /** Whether a soft wrap joins it to the row above. */
  continues = false;
  /** It is no part of this output: it was there before, or has been cleared. */
  isForeign = false;
  restart: Restart | undefined;
  private appended = '';
  private hasGaps = false;
  /** The index, length and width of each part of `appended` that is not one code unit in one column. */
  private spans: number[] | undefined;
  /** A wide character or a tab is in its first column, and the others that it covers are empty. */
  private columns: string[] | undefined;

  get text(): string {
    const text = this.columns?.join('') ?? this.appended;
    if (!this.columns && !this.hasGaps) return text;
    let end = text.length;
    while (text[end - 1] === BLANK) end--;
    return text.slice(0, end).replace(/\0+/g, (gap) => ' '.repeat(gap.length));
  }

  writeAscii(x: number, text: string): void {
    if (!this.columns && x >= this.width) {
      this.append(x, text, text.length);
      return;
    }
    const columns = this.clearWay(x, text.length);
    for (let index = 0; index < text.length; index++) columns[x + index] = text[index];
  }

  /** One cluster or tab. */
  write(x: number, text: string, width: number): void {
    if (!this.columns && x >= this.width) {
      if (width !== 1 || text.length !== 1) {
        this.spans ??= [];
        this.spans.push(this.appended.length + x - this.width, text.length, width);
      }
      if (text[0] === BLANK) this.hasGaps = true;
      this.append(x, text, width);
      return;
    }
    const columns = this.clearWay(x, width);
    for (let index = 0; index < width; index++) columns[x + index] = index === 0 ? text : '';
  }

  /** Adds a tab that takes no room to the last cell, unless that holds `limit` characters already. */
  attachTab(limit: number): void {
    const columns = this.toColumns();
    const last = columns.findLastIndex((text) => text !== '');
    if (last < 0 || columns[last].length >= limit) return;
    columns[last] += '\t';
    this.edits++;
  }

  erase(start: number, end: number): void {
    if (start >= this.width) return;
    this.edits++;
    if (start === 0 && end >= this.width) {
      this.columns = undefined;
      this.spans = undefined;
      this.appended = '';
      this.width = 0;
      return;
    }
    const columns = this.toColumns();
    this.splitAt(start);
    this.splitAt(end);
    if (end >= this.width) columns.length = start;
    else columns.fill(BLANK, start, end);
    this.width = columns.length;
  }

  /** Moves the columns from `start` up to `end` right by `count`, or left for a negative one. What leaves them is lost. */
  shift(start: number, end: number, count: number): void {
    if (start >= this.width) return;
    const from = count > 0 ? start : Math.min(start - count, end);
    const moved = this.slice(from, count > 0 ? Math.max(start, end - count) : end);
    this.erase(start, end);
    this.paste(count > 0 ? start + count : start, moved);
  }

  /** A copy of some columns. Tabs become spaces, since they would reach other stops elsewhere. */
  slice(start: number, end: number): TextRow {
    const all = this.toColumns();
    const columns = all.slice(start, end);
    for (let x = 0; columns[x] === ''; x++) columns[x] = BLANK;
    if (all[end] === '') columns.fill(BLANK, Math.max(0, columns.findLastIndex(Boolean)));
    for (let x = 0; x < columns.length; x++) {
      if (columns[x] === '' ? columns[x - 1] === BLANK : columns[x].charCodeAt(0) === TAB) columns[x] = BLANK;
    }
    const part = new TextRow();
    part.columns = columns;
    part.width = columns.length;
    return part;
  }

  paste(x: number, row: TextRow): void {
    const pasted = row.toColumns();
    if (pasted.length === 0) return;
    const columns = this.clearWay(x, pasted.length);
    for (let index = 0; index < pasted.length; index++) columns[x + index] = pasted[index];
  }

  forEachCell(visit: (x: number, text: string, width: number) => void): void {
    const columns = this.toColumns();
    for (let x = 0, width = 1; x < columns.length; x += width) {
      for (width = 1; columns[x + width] === ''; ) width++;
      visit(x, columns[x], width);
    }
  }

  /** The columns, for the caller to fill `width` of them from `x` on. */
  private clearWay(x: number, width: number): string[] {
    const columns = this.toColumns();
    while (columns.length < x) columns.push(BLANK);
    this.splitAt(x);
    this.splitAt(x + width);
    this.width = Math.max(columns.length, x + width);
    this.edits++;
    return columns;
  }

  private append(x: number, text: string, width: number): void {
    if (x > this.width) this.hasGaps = true;
    this.appended += x === this.width ? text : BLANK.repeat(x - this.width) + text;
    this.width = x + width;
    this.edits++;
  }

  /** Turns a character that spans the boundary before `x` into spaces. */
  private splitAt(x: number): void {
    const columns = this.toColumns();
    if (columns[x] !== '') return;
    let index = x;
    while (columns[index] === '') index--;
    do columns[index++] = BLANK;
    while (columns[index] === '');
  }

  private toColumns(): string[] {
    if (this.columns) return this.columns;
    const { appended, spans = [] } = this;
    const columns: string[] = [];
    for (let index = 0, next = 0; index < appended.length; ) {
      if (index !== spans[next]) {
        columns.push(appended[index++]);
        continue;
      }
      columns.push(appended.slice(index, index + spans[next + 1]));
      for (let covered = 1; covered < spans[next + 2]; covered++) columns.push('');
      index += spans[next + 1];
      next += 3;
    }
    this.columns = columns;
    return columns;
  }
}

export function editsOf(rows: readonly TextRow[]): number {
  return rows.reduce((sum, { edits }) => sum + edits, 0);
}
