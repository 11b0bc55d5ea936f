import type { Area } from '../model/surface.js';
import { restartOf } from './restart.js';
import { TextRow } from './text-row.js';

/** Once this many columns of a line have left the screen, they are final, so that memory stays bounded. */
export const MAX_LINE_COLUMNS = 16 * 1024;

/** The rows of a line, which are valid only during the call. */
type OnFinal = (rows: readonly TextRow[], ending: '\n' | '') => void;

/** The rows of one screen, and the lines that they make. A line is final when its last row has left. */
export class TextPage {
  /** Down to the lowest that the cursor has been on. */
  rows: TextRow[] = [];
  /** The rows that have left, of a line that may go on in the first row. */
  head: TextRow[] = [];
  /** The cursor's row. */
  y = 0;
  private headColumns = 0;
  private readonly single: TextRow[] = [];

  constructor(private readonly onFinal: OnFinal) {}

  rowAt(y: number): TextRow {
    while (this.rows.length <= y) this.rows.push(new TextRow());
    return this.rows[y];
  }

  /** The row, for writing in. It is this output's own from now on, and so is all below it. */
  claim(y: number): TextRow {
    const row = this.rowAt(y);
    if (!row.isForeign) return row;
    if (this.rows.every(({ width }) => width === 0)) this.rows.length = y + 1;
    for (const below of this.rows.slice(y)) below.isForeign = false;
    return row;
  }

  scroll({ top, bottom }: Area, count: number, scrollOff: boolean): void {
    const { rows } = this;
    if (scrollOff) this.rowAt(count - 1);
    if (top >= rows.length) return;
    if (count < 0) {
      rows.splice(top, 0, ...blankRows(-count, rows[top].isForeign));
      rows.splice(bottom, -count);
      return;
    }
    const hasRowsBelow = rows.length > bottom;
    if (scrollOff) for (let left = count; left > 0; left--) this.scrollOff(rows.shift() as TextRow);
    else rows.splice(top, count);
    if (hasRowsBelow) rows.splice(bottom - count, 0, ...blankRows(count, rows[bottom - count].isForeign));
  }

  /** Makes the rows above `end` final where they stand, as if they had scrolled off. */
  release(end: number): void {
    for (const row of this.rows.splice(0, end, ...blankRows(end, true))) this.retire(row);
  }

  /** Call before the screen is cleared, so that it loses no line. The cursor will be on row `y`. */
  keepAll(y: number): void {
    this.release(this.rows.findLastIndex((row) => row.width > 0) + 1);
    this.finishHead('\n');
    this.rows = blankRows(y, true);
  }

  /** Makes final what no longer goes on in the first row. */
  settle(): void {
    if (!this.rows.find((row) => !row.isForeign)?.continues) this.finishHead('\n');
  }

  /** The rows of the line that ends on row `y`. Those that have left the screen are taken away from the page. */
  takeLineAt(y: number): TextRow[] {
    let first = y;
    while (first > 0 && this.rows[first].continues) first--;
    const rows = this.rows.slice(first, y + 1);
    if (!rows[0].continues) return rows;
    this.headColumns = 0;
    return [...this.head.splice(0), ...rows];
  }

  /** Without the blank lines below the cursor, but for one that stands for the end of the last line with text. */
  openLines(): TextRow[][] {
    const end = Math.max(this.y, this.rows.findLastIndex((row) => row.width > 0) + 1) + 1;
    return linesOf([...this.head, ...this.rows.slice(0, end).filter((row) => !row.isForeign)]);
  }

  retire(row: TextRow): void {
    if (row.isForeign) return;
    if (!row.continues) this.finishHead('\n');
    const restart = restartOf(row);
    if (restart && restart.holder !== row && this.head.length === 0) return;
    this.head.push(row);
    this.headColumns += row.width + 1;
    if (this.headColumns < MAX_LINE_COLUMNS) return;
    if (restart) restart.isUndone = true;
    this.finishHead('');
    // It stands for the part that is gone, so that the line still gets its end.
    this.head.push(new TextRow());
  }

  private scrollOff(row: TextRow): void {
    // Most rows are whole lines, and need not wait in `head`.
    const isWhole = this.head.length === 0 && !row.isForeign && this.rows.length > 0 && !this.rows[0].continues;
    if (!isWhole) {
      this.retire(row);
      return;
    }
    this.single[0] = row;
    this.onFinal(this.single, '\n');
  }

  private finishHead(ending: '\n' | ''): void {
    if (this.head.length === 0) return;
    this.onFinal(this.head, ending);
    this.head = [];
    this.headColumns = 0;
  }
}

export function blankRows(count: number, isForeign: boolean): TextRow[] {
  return Array.from({ length: count }, () => Object.assign(new TextRow(), { isForeign }));
}

export function linesOf(rows: readonly TextRow[]): TextRow[][] {
  const lines: TextRow[][] = [];
  for (const row of rows) {
    if (row.continues && lines.length > 0) lines[lines.length - 1].push(row);
    else lines.push([row]);
  }
  return lines;
}
