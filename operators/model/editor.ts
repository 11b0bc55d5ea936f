import type { ErasedPart } from '../escapes/actions.js';
import type { Pen } from '../escapes/pen.js';
import type { CursorState } from './cursor-state.js';
import type { Settings } from './settings.js';
import type { Area, Surface } from './surface.js';

/** Erases, inserts, deletes and scrolls at the cursor and within the margins, as xterm does. */
export class Editor {
  constructor(
    private readonly cursor: CursorState,
    private readonly pen: Pen,
    private readonly settings: Settings,
    private readonly surface: Surface,
  ) {}

  index(): void {
    const { cursor } = this;
    cursor.isWrapPending = false;
    if (cursor.y !== cursor.bottom - 1) cursor.moveDown(1);
    else if (cursor.isBetweenSides) this.scrollRegion(1);
  }

  reverseIndex(): void {
    const { cursor } = this;
    cursor.isWrapPending = false;
    if (cursor.y !== cursor.top) cursor.moveUp(1);
    else if (cursor.isBetweenSides) this.scrollRegion(-1);
  }

  /** DECFI for 1, and DECBI for -1. At a side margin, what is within the margins moves instead of the cursor. */
  indexSideways(step: 1 | -1): void {
    const { cursor } = this;
    cursor.isWrapPending = false;
    if (cursor.x !== (step > 0 ? cursor.right - 1 : cursor.left))
      cursor.x = Math.max(0, Math.min(cursor.x + step, cursor.cols - 1));
    else this.scrollSideways(-step);
  }

  /** Moves what is within the margins to the right, or to the left for a negative count. */
  scrollSideways(count: number): void {
    const { top, bottom, left, right, isInsideMargins } = this.cursor;
    if (!isInsideMargins) return;
    for (let y = top; y < bottom; y++) this.surface.shiftCells(y, left, right, limited(count, right - left), this.pen);
  }

  /** With reverse wrap-around on, a move past the left margin goes on at the end of the row above. */
  moveBack(count: number): void {
    const { cursor, settings, surface } = this;
    if (settings.autowrap && (settings.wrapsBackInLine || settings.wrapsBackAnywhere)) {
      if (cursor.isWrapPending) count--;
      while (count > cursor.x - cursor.rowStart) {
        if (!settings.wrapsBackAnywhere && !(cursor.y > 0 && surface.continues(cursor.y))) break;
        count -= cursor.x - cursor.rowStart + 1;
        cursor.y = cursor.y === cursor.top || cursor.y === 0 ? cursor.bottom - 1 : cursor.y - 1;
        cursor.x = cursor.right - 1;
      }
    }
    cursor.moveBack(count);
  }

  scrollRegion(count: number): void {
    const { cursor } = this;
    this.scroll(
      cursor,
      count,
      count > 0 && cursor.top === 0 && cursor.isFullWidth && !this.settings.modes.alternateScreen,
    );
  }

  /** Deletes lines at the cursor, or inserts them for a negative count. */
  shiftLines(count: number): void {
    const { cursor } = this;
    if (!cursor.isInsideMargins) return;
    this.scroll({ top: cursor.y, bottom: cursor.bottom, left: cursor.left, right: cursor.right }, count, false);
    cursor.returnCarriage();
  }

  /** Inserts blanks at the cursor, or deletes characters for a negative count. */
  shiftCharacters(count: number, y = this.cursor.y): void {
    const { cursor } = this;
    if (!cursor.isBetweenSides) return;
    cursor.isWrapPending = false;
    this.surface.shiftCells(y, cursor.x, cursor.right, limited(count, cursor.right - cursor.x), this.pen);
  }

  shiftColumns(count: number): void {
    const { cursor } = this;
    if (cursor.isInsideMargins) for (let y = cursor.top; y < cursor.bottom; y++) this.shiftCharacters(count, y);
  }

  eraseCharacters(count: number): void {
    const { x, y, cols } = this.cursor;
    this.erase(y, x, Math.min(x + count, cols), false);
  }

  eraseInLine(part: ErasedPart, isSelective: boolean): void {
    const { x, y, cols } = this.cursor;
    this.erase(y, part === 0 ? x : 0, part === 1 ? x + 1 : cols, isSelective);
  }

  eraseInScreen(part: ErasedPart, isSelective: boolean): void {
    const { x, y: row, cols, rows } = this.cursor;
    if (part !== 2) this.eraseInLine(part, isSelective);
    const end = part === 1 ? row : rows;
    for (let y = part === 0 ? row + 1 : 0; y < end; y++) this.erase(y, 0, cols, isSelective);
    if (part !== 0 || x + row === 0) this.surface.setContinues(0, false);
  }

  /** DECERA and DECSERA. Like DECFRA, they pay no heed to the margins, and leave the cursor alone. */
  eraseArea({ top, bottom, left, right }: Area, isSelective: boolean): void {
    for (let y = top; y < bottom && left < right; y++) this.surface.erase(y, left, right, this.pen, isSelective);
  }

  /** DECFRA, for printable ASCII. */
  fillArea({ top, bottom, left, right }: Area, code: number): void {
    if (code < 0x20 || code >= 0x7f || left >= right) return;
    const row = Buffer.alloc(right - left, code);
    for (let y = top; y < bottom; y++) this.surface.writeAscii(y, left, row, 0, row.length, this.pen);
  }

  /** DECALN fills the screen with E. */
  testAlignment(): void {
    const { cursor } = this;
    cursor.clearMargins();
    cursor.moveTo(0, 0);
    this.fillArea(cursor, 'E'.charCodeAt(0));
  }

  private erase(y: number, start: number, end: number, isSelective: boolean): void {
    const { cursor, surface } = this;
    cursor.isWrapPending = false;
    surface.erase(y, start, end, this.pen, isSelective);
    if (end === cursor.cols) this.breakAbove(y + 1);
  }

  private scroll(area: Area, count: number, scrollOff: boolean): void {
    const { top, bottom } = area;
    const rows = limited(count, bottom - top);
    this.surface.scroll(area, rows, this.pen, scrollOff);
    if (!this.cursor.isFullWidth) return;
    // Rows that have new neighbours above them continue nothing.
    if (!scrollOff && top - Math.min(rows, 0) < bottom) this.breakAbove(top - Math.min(rows, 0));
    this.breakAbove(bottom);
  }

  private breakAbove(y: number): void {
    if (y < this.cursor.rows) this.surface.setContinues(y, false);
  }
}

function limited(count: number, most: number): number {
  return Math.max(-most, Math.min(count, most));
}
