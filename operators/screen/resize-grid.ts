import type { Model } from '../model/model.js';
import type { Size } from './geometry.js';
import type { Grid } from './grid.js';
import { drawRow, refill } from './refill.js';
import { crop, type Page } from './reflow.js';
import { Row } from './row.js';

/** Wraps the main screen again, crops the alternate one, and keeps the cursor on its character. */
export function resizeGrid(grid: Grid, model: Model, size: Size): void {
  const { cursor, saved, settings } = model;
  // Under the alternate screen, the saved cursor is the one that the main screen will get back.
  const own = settings.modes.alternateScreen ? (saved[0] ?? { ...cursor }) : cursor;
  const place = { x: Math.min(own.x + (own.isWrapPending ? 1 : 0), grid.cols), y: Math.min(own.y, cursor.rows - 1) };
  const [main, alternate] = grid.pages.map(
    (lines): Page => ({
      rows: lines.map((line) => line.row ?? Row.copyOf(line)),
      continues: lines.map((line) => line.continues),
      cursor: place,
    }),
  );
  const keepsWrap = size.cols === grid.cols && cursor.isWrapPending;

  grid.blank(size);
  const layout = refill(main, size, grid.scrollback);
  [layout, crop(alternate, size)].forEach(({ rows }, page) => {
    for (const [y, row] of rows.entries()) drawRow(row, grid.pages[page][y]);
  });
  model.resize(size.cols, size.rows);
  cursor.isWrapPending = keepsWrap;
  if (own === cursor) model.shiftSavedCursor(layout.takenBack - layout.above.length);
  own.x = Math.min(layout.cursor.x, size.cols - 1);
  own.y = layout.cursor.y;
  own.isWrapPending = layout.cursor.x === size.cols;
}
