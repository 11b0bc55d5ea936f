import type { Pen } from '../escapes/pen.js';

/** The rows from `top` up to `bottom`, and the columns from `left` up to `right`. */
export interface Area {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/**
 * What the model draws on: the screen's lines, or the text's. Every place is inside the grid, and nothing runs past the
 * end of a row. A pen is valid only during the call. Overwriting half of a wide cluster blanks its other half.
 */
export interface Surface {
  writeAscii(y: number, x: number, bytes: Buffer, start: number, end: number, pen: Pen): void;
  /** A shortcut that stops at the first byte that is not printable ASCII. Returns where, or `start` to decline. */
  writeWhileAscii?(y: number, x: number, bytes: Buffer, start: number, end: number, pen: Pen): number;
  /** A number is a cluster of that one code point. */
  writeCluster(y: number, x: number, cluster: number | string, width: number, pen: Pen): void;
  /** A shortcut for a row of one narrow character, such as a box's edge. */
  fill?(y: number, start: number, end: number, codePoint: number, pen: Pen): void;
  erase(y: number, start: number, end: number, pen: Pen, sparesProtected: boolean): void;
  /** Moves the cells from `start` up to `end` to the right, or to the left for a negative count. Blanks come in. */
  shiftCells(y: number, start: number, end: number, count: number, pen: Pen): void;
  /** Moves an area up, or down for a negative count, by at most its height. Rows that `scrollOff` go to the scrollback. */
  scroll(area: Area, count: number, pen: Pen, scrollOff: boolean): void;
  /** Whether a soft wrap joins row `y` to the one above. The flag moves with its row. */
  continues(y: number): boolean;
  setContinues(y: number, continues: boolean): void;
  /** Each of the two screens keeps its rows while the other is in use. */
  useAlternate(on: boolean): void;
  clearScrollback(): void;
}
