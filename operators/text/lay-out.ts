import { restartOf } from './restart.js';
import { blankRows, linesOf, type TextPage } from './text-page.js';
import { editsOf, TextRow } from './text-row.js';

/** A terminal's size and cursor, as they were when `offset` bytes of the output had been drawn. */
export interface Layout {
  readonly offset: number;
  readonly cols: number;
  readonly rows: number;
  readonly x: number;
  readonly y: number;
}

/**
 * Wraps a page's lines again at `cols`, and moves them so that the cursor, which is in column `x`, is on row `y`.
 * Returns how far down they have moved.
 */
export function layOut(page: TextPage, x: number, { cols, rows: height, y }: Omit<Layout, 'offset' | 'x'>): number {
  const cursorRow = page.rowAt(page.y);
  const rows: TextRow[] = [];
  let cursorY = 0;
  for (const line of linesOf(page.rows)) {
    const index = line.indexOf(cursorRow);
    const isKept = line.some(restartOf) || (line.length === 1 && line[0].width <= cols);
    const wrapped = isKept ? line : wrap(line, cols);
    if (index >= 0) {
      const column = line.slice(0, index).reduce((sum, row) => sum + row.width, x);
      cursorY = rows.length + (isKept ? index : Math.min(Math.floor(column / cols), wrapped.length - 1));
    }
    for (const row of wrapped) rows.push(row);
  }
  for (const row of rows.splice(0, Math.max(0, cursorY - y))) page.retire(row);
  page.rows = [...blankRows(Math.max(0, y - cursorY), true), ...rows].slice(0, height);
  page.y = y;
  return y - cursorY;
}

function wrap(line: readonly TextRow[], cols: number): TextRow[] {
  let last = Object.assign(new TextRow(), { continues: line[0].continues });
  const rows = [last];
  for (const row of line) {
    row.forEachCell((_, text, width) => {
      if (last.width + width > cols) {
        last = Object.assign(new TextRow(), { continues: true });
        rows.push(last);
      }
      last.write(last.width, text, width);
    });
  }
  // Wrapping a line again is no redraw.
  last.edits += editsOf(line) - editsOf(rows);
  return rows;
}
