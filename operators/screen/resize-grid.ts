import type { Size } from '../engines/emulator.js';
import type { TerminalModel } from '../terminal/terminal-model.js';
import type { Grid } from './grid.js';
import type { Line } from './line.js';
import { crop, type LaidOutRow, type Layout, type Page, reflow } from './reflow.js';

/** Wraps the main screen again, crops the alternate one, and keeps the cursor on its character. */
export function resizeGrid(grid: Grid, model: TerminalModel, size: Size): void {
  const { cursor, saved, settings } = model;
  // Under the alternate screen, the saved cursor is the one that the main screen will get back.
  const own = settings.modes.alternateScreen ? (saved[0] ?? { ...cursor }) : cursor;
  const place = { x: Math.min(own.x + (own.isWrapPending ? 1 : 0), grid.cols), y: Math.min(own.y, cursor.rows - 1) };
  const [main, alternate] = grid.pages.map(
    (lines): Page => ({
      rows: lines.map((line) => grid.rowOf(line)),
      continues: lines.map((line) => line.continues),
      cursor: place,
    }),
  );
  const layout = layOut(main, size, grid);
  const keepsWrap = size.cols === grid.cols && cursor.isWrapPending;

  grid.blank(size);
  for (const row of layout.above) grid.scrollback.push(draw(row, grid.newLine()).keep());
  [layout, crop(alternate, size)].forEach(({ rows }, page) => {
    for (const [y, row] of rows.entries()) draw(row, grid.pages[page][y]);
  });
  model.resize(size.cols, size.rows);
  cursor.isWrapPending = keepsWrap;
  if (own === cursor) model.shiftSavedCursor(layout.takenBack - layout.above.length);
  own.x = Math.min(layout.cursor.x, size.cols - 1);
  own.y = layout.cursor.y;
  own.isWrapPending = layout.cursor.x === size.cols;
}

/** A screen takes rows back from the scrollback: as many as it has grown by or, if it was full, as many as fit. */
function layOut(page: Page, size: Size, { scrollback, painter }: Grid): Layout & { readonly takenBack: number } {
  const height = page.rows.length;
  const wasFull = page.cursor.y === page.rows.length - 1;
  let allowed = wasFull ? Infinity : size.rows - page.rows.length;
  for (;;) {
    const layout = reflow(page, size);
    const count = Math.min(allowed, size.rows - layout.rows.length);
    const lines = count > 0 ? scrollback.takeBack(count) : [];
    if (lines.length === 0) return { ...layout, takenBack: page.rows.length - height };
    allowed -= lines.length;
    page = {
      rows: [...lines.map((line) => line.row(painter)), ...page.rows],
      continues: [...lines.map((line) => line.continues), ...page.continues],
      cursor: { x: page.cursor.x, y: page.cursor.y + lines.length },
    };
  }
}

function draw({ spans, continues }: LaidOutRow, line: Line): Line {
  let x = 0;
  for (const { row, start, end } of spans) {
    line.copy(row, start, end, x);
    x += end - start;
  }
  line.continues = continues;
  return line;
}
