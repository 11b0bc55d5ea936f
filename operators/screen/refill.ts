import type { Size } from './geometry.js';
import { GridLine } from './grid-line.js';
import { KeptLine } from './kept-line.js';
import { type LaidOutRow, type Layout, type Page, reflow } from './reflow.js';
import type { Scrollback } from './scrollback.js';

/** The start of a line that is longer than this stays as it was wrapped, so that a resize is quick. */
const MAX_REJOINED_ROWS = 1000;

export interface Refilled extends Layout {
  /** How many rows have come back from the scrollback. */
  readonly takenBack: number;
}

/**
 * Wraps the main screen again for a new size. It takes rows back from the scrollback: as many as it has grown by or,
 * if it was full, as many as fit. Rows that no longer fit go there.
 */
export function refill(page: Page, size: Size, scrollback: Scrollback): Refilled {
  const height = page.rows.length;
  let allowed = page.cursor.y === height - 1 ? Infinity : size.rows - height;
  for (;;) {
    page = withAbove(page, takeStartOfTopLine(page, size, scrollback));
    const layout = reflow(page, size);
    const lines = scrollback.takeBack(Math.min(allowed, size.rows - layout.rows.length));
    if (lines.length === 0) {
      for (const row of layout.above)
        scrollback.push(new KeptLine(drawRow(row, new GridLine(size.cols)), row.continues));
      return { ...layout, takenBack: page.rows.length - height };
    }
    allowed -= lines.length;
    page = withAbove(page, lines);
  }
}

export function drawRow({ spans, continues }: LaidOutRow, line: GridLine): GridLine {
  let x = 0;
  for (const { row, start, end } of spans) {
    line.copy(row, start, end, x);
    x += end - start;
  }
  line.continues = continues;
  return line;
}

/** Otherwise the line would stay cut where it wrapped at another width. */
function takeStartOfTopLine({ continues }: Page, size: Size, scrollback: Scrollback): KeptLine[] {
  return scrollback.takeBack(continues[0] ? MAX_REJOINED_ROWS : 0, (line, below) =>
    below ? below.continues : line.cols !== size.cols,
  );
}

function withAbove({ rows, continues, cursor }: Page, lines: readonly KeptLine[]): Page {
  return {
    rows: [...lines.map((line) => line.row()), ...rows],
    continues: [...lines.map((line) => line.continues), ...continues],
    cursor: { x: cursor.x, y: cursor.y + lines.length },
  };
}
