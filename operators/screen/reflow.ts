import type { Position, Size } from './geometry.js';
import type { Row } from './row.js';

/** The cells of a row from `start` up to `end`. */
export interface Span {
  readonly row: Row;
  readonly start: number;
  end: number;
}

export interface LaidOutRow {
  readonly spans: Span[];
  readonly continues: boolean;
}

export interface Page {
  readonly rows: readonly Row[];
  readonly continues: readonly boolean[];
  readonly cursor: Position;
}

export interface Layout {
  /** The rows that no longer fit, and go to the scrollback. */
  readonly above: readonly LaidOutRow[];
  readonly rows: readonly LaidOutRow[];
  readonly cursor: Position;
}

/** Wraps a page's lines again for a new size. The cursor stays on its character, and no text is lost. */
export function reflow({ rows, continues, cursor }: Page, size: Size): Layout {
  const lastUsed = Math.max(
    cursor.y,
    rows.findLastIndex((row) => row.usedCols > 0),
  );
  const laidOut: LaidOutRow[] = [];
  let moved = cursor;
  let column = 0;
  const startRow = (isContinuation: boolean): void => {
    laidOut.push({ spans: [], continues: isContinuation });
    column = 0;
  };

  for (let y = 0; y <= lastUsed; y++) {
    const row = rows[y];
    if (y === 0 || !continues[y]) startRow(continues[y]);
    let x = 0;
    const end = y < lastUsed && continues[y + 1] ? colsBeforeWrap(row, rows[y + 1]) : row.usedCols;
    for (; x < end; x += row.widthAt(x)) {
      if (column + row.widthAt(x) > size.cols) startRow(true);
      if (y === cursor.y && x <= cursor.x) moved = { x: column, y: laidOut.length - 1 };
      const { spans } = laidOut[laidOut.length - 1];
      if (x === 0 || spans.length === 0) spans.push({ row, start: x, end: x });
      spans[spans.length - 1].end += row.widthAt(x);
      column += row.widthAt(x);
    }
    if (y === cursor.y && cursor.x >= x) {
      // A cursor past the last column has a wrap pending, and keeps that if it is at the margin again.
      const staysPending = cursor.x === row.cols && cursor.x === x && column === size.cols;
      if (column === size.cols && cursor.x === x && !staysPending) startRow(true);
      moved = { x: staysPending ? column : Math.min(column + cursor.x - x, size.cols - 1), y: laidOut.length - 1 };
    }
  }
  const excess = Math.max(0, laidOut.length - size.rows);
  return {
    above: laidOut.slice(0, excess),
    rows: laidOut.slice(excess),
    cursor: { x: moved.x, y: Math.max(0, moved.y - excess) },
  };
}

/** Blanks at the end of a row that wraps are a gap in its line, except for a column that a wide character skipped. */
function colsBeforeWrap(row: Row, next: Row): number {
  return next.widthAt(0) === 2 && row.isCleared(row.cols - 1) ? row.cols - 1 : row.cols;
}

/** Cuts a page to a new size, as terminals do with the alternate screen, whose program will draw it again. */
export function crop({ rows, cursor }: Page, size: Size): Layout {
  const cropped = rows.slice(0, size.rows).map((row) => {
    const cutsWideCell = size.cols < row.cols && row.widthAt(size.cols) === 0;
    const end = Math.min(row.cols, cutsWideCell ? size.cols - 1 : size.cols);
    return { spans: [{ row, start: 0, end }], continues: false };
  });
  return { above: [], rows: cropped, cursor };
}
