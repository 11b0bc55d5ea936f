import { eastAsianWidth } from 'get-east-asian-width';
import { isCombining } from '../escapes/combining.js';

const TAB_WIDTH = 8;

export function widthOf(codePoint: number): number {
  if (codePoint < 0x300) return 1;
  return isCombining(codePoint) ? 0 : eastAsianWidth(codePoint);
}

export function nextTabStop(column: number): number {
  return column + TAB_WIDTH - (column % TAB_WIDTH);
}

/** A line of any length. It is a string while it is only appended to, and an array of columns once it is redrawn. */
export class TextLine {
  /** In columns. */
  width = 0;
  /** How many combining marks it has been given. */
  marks = 0;
  /** Whether it has changed since a reader last saw it. */
  changed = true;
  private appended = '';
  /** A wide character or a tab is in its first column, and the others that it covers are empty. */
  private columns: string[] | undefined;

  get text(): string {
    return this.columns?.join('') ?? this.appended;
  }

  writeAscii(column: number, text: string): void {
    if (this.columns || column < this.width) {
      for (let index = 0; index < text.length; index++) this.write(column + index, text[index], 1);
    } else {
      this.write(column, text, text.length);
    }
  }

  write(column: number, text: string, width: number): void {
    this.changed = true;
    if (!this.columns && column >= this.width) {
      this.appended += column === this.width ? text : ' '.repeat(column - this.width) + text;
      this.width = column + width;
      return;
    }
    const columns = this.toColumns();
    while (columns.length < column) columns.push(' ');
    this.splitAt(column);
    this.splitAt(column + width);
    for (let index = 0; index < width; index++) columns[column + index] = index === 0 ? text : '';
    this.width = columns.length;
  }

  /** Adds a combining mark to the character that ends at `column`. */
  combine(column: number, mark: string): void {
    this.changed = true;
    this.marks++;
    if (!this.columns && column >= this.width) {
      this.appended += mark;
      return;
    }
    const columns = this.toColumns();
    let base = Math.min(column, columns.length) - 1;
    while (base > 0 && columns[base] === '') base--;
    if (base >= 0) columns[base] += mark;
  }

  erase(start: number, end: number): void {
    if (start >= this.width) return;
    if (start === 0 && end >= this.width) {
      this.changed = true;
      this.columns = undefined;
      this.appended = '';
      this.width = 0;
    } else {
      this.replace(start, end, end >= this.width ? 0 : end - start);
    }
  }

  /** Puts `blanks` spaces in place of the columns from `start` up to `end`. */
  replace(start: number, end: number, blanks: number): void {
    if (start >= this.width) return;
    const columns = this.toColumns();
    this.splitAt(start);
    this.splitAt(end);
    columns.splice(start, end - start, ...new Array<string>(blanks).fill(' '));
    this.width = columns.length;
    this.changed = true;
  }

  /** Turns a character that spans the boundary before `column` into spaces. */
  private splitAt(column: number): void {
    const columns = this.toColumns();
    if (columns[column] !== '') return;
    let index = column;
    while (columns[index] === '') index--;
    do columns[index++] = ' ';
    while (columns[index] === '');
  }

  private toColumns(): string[] {
    if (this.columns) return this.columns;
    const columns: string[] = [];
    let base = -1;
    let orphans = '';
    for (const character of this.appended) {
      const start = columns.length;
      const width = character === '\t' ? nextTabStop(start) - start : widthOf(character.codePointAt(0) as number);
      if (width > 0) {
        base = start;
        for (let index = 0; index < width; index++) columns.push(index === 0 ? orphans + character : '');
        orphans = '';
      } else if (base >= 0) {
        columns[base] += character;
      } else {
        orphans += character;
      }
    }
    this.columns = columns;
    return columns;
  }
}
