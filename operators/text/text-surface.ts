import type { Area, Surface } from '../model/surface.js';
import { restartLine, restartOf } from './restart.js';
import { MAX_LINE_COLUMNS, TextPage } from './text-page.js';
import type { Restart, TextRow } from './text-row.js';

const MAX_TABS_AT_EDGE = 1000;

/** What the model draws on to make text. It has no styles, and knows when a wrapped line is begun again. */
export class TextSurface implements Surface {
  /** What a full-screen program drew is gone when it leaves, as it is for a person. */
  readonly alternate = new TextPage(() => {});
  page: TextPage;
  /** The row that a wrap has brought the cursor to, for as long as it stays there. */
  private wrappedInto: TextRow | undefined;
  /** Whether nothing has been drawn in that row since a carriage return. */
  private isReturned = false;
  private chunk: Buffer | undefined;
  private chunkText = '';

  constructor(
    public cols: number,
    readonly main: TextPage,
  ) {
    this.page = main;
  }

  writeAscii(y: number, x: number, bytes: Buffer, start: number, end: number): void {
    // Slicing one string is several times faster than decoding each run.
    if (bytes !== this.chunk) this.chunkText = bytes.toString('latin1');
    this.chunk = bytes;
    const text = this.chunkText.slice(start, end);
    const row = this.page.claim(y);
    const restart = this.touch(row, y, x);
    row.writeAscii(x, text);
    if (!restart) return;
    restart.line.writeAscii(restart.offset + x, text);
    restart.end = restart.offset + x + text.length;
  }

  writeCluster(y: number, x: number, cluster: number | string, width: number): void {
    const text = typeof cluster === 'string' ? cluster : String.fromCodePoint(cluster);
    const row = this.page.claim(y);
    const restart = this.touch(row, y, x);
    row.write(x, text, width);
    if (!restart) return;
    restart.line.write(restart.offset + x, text, width);
    restart.end = restart.offset + x + width;
  }

  erase(y: number, start: number, end: number): void {
    const row = this.page.rows[y];
    if (!row) return;
    const restart = this.touch(row, y, start);
    row.erase(start, end);
    restart?.line.erase(restart.offset + start, end === this.cols ? Infinity : restart.offset + end);
  }

  shiftCells(y: number, start: number, end: number, count: number): void {
    const row = this.page.rowAt(y);
    if (row.restart) row.restart.isUndone = true;
    this.isReturned = false;
    row.shift(start, end, count);
  }

  scroll(area: Area, count: number, _pen: unknown, scrollOff: boolean): void {
    const { top, bottom, left, right } = area;
    if (right - left === this.cols) {
      this.page.scroll(area, count, scrollOff);
      return;
    }
    const parts = this.page.rows.slice(top, bottom).map((row) => row.slice(left, right));
    for (let y = top; y < bottom; y++) {
      const part = parts[y - top + count];
      this.erase(y, left, right);
      if (part?.width) this.page.claim(y).paste(left, part);
    }
  }

  continues(y: number): boolean {
    return this.page.rows[y]?.continues ?? false;
  }

  setContinues(y: number, continues: boolean): void {
    const { page } = this;
    if (!continues) {
      if (y < page.rows.length) page.rows[y].continues = false;
      return;
    }
    const row = page.claim(y);
    const restart = this.wrappedInto && restartOf(this.wrappedInto);
    if (row.restart) row.restart.isUndone = true;
    if (restart) restart.offset = restart.end;
    row.restart = restart;
    row.continues = true;
    this.wrappedInto = row;
    this.isReturned = false;
    if (this.cols >= MAX_LINE_COLUMNS) page.release(y);
  }

  useAlternate(on: boolean): void {
    this.page = on ? this.alternate : this.main;
  }

  /** What has been printed stays printed. */
  clearScrollback(): void {}

  /** A tab stays in the text if it only passes over columns that were never written. At the edge it passes none. */
  tab(y: number, from: number, to: number, isWrapPending: boolean): void {
    const row = this.page.rowAt(y);
    if (from < row.width && !isWrapPending) return;
    if (to > from) this.writeCluster(y, from, '\t', to - from);
    else (restartOf(row)?.line ?? row).attachTab(MAX_TABS_AT_EDGE);
  }

  /** Call before the carriage returns from column `x`. */
  returnCarriage(x: number): void {
    const row = this.wrappedInto;
    if (!row || restartOf(row)?.holder === row) return;
    // Line editors force a wrap at the margin with a space and a carriage return.
    if (x === 1 && row.text === ' ') this.wrappedInto = undefined;
    else this.isReturned = true;
  }

  /** Call after whatever may have moved the cursor, but for text. */
  follow(y: number): void {
    this.page.y = y;
    if (this.page.rowAt(y) === this.wrappedInto) return;
    this.wrappedInto = undefined;
    this.isReturned = false;
  }

  /** Call before a row changes from column `x` on. Returns the restart that must change with it. */
  private touch(row: TextRow, y: number, x: number): Restart | undefined {
    if (row !== this.wrappedInto) {
      if (row.restart) row.restart.isUndone = true;
      return undefined;
    }
    if (this.isReturned && x === 0) restartLine(this.page.takeLineAt(y));
    this.isReturned = false;
    return restartOf(row);
  }
}
