import type { Rectangle } from '../escapes/rectangle.js';
import type { Area } from './surface.js';

const TAB_WIDTH = 8;

/** Where the next character goes, and what bounds its moves: the size, the margins and the tab stops. From 0. */
export class CursorState implements Area {
  x = 0;
  y = 0;
  /** A character has filled the last column. The cursor stays on it, and wraps when the next one comes. */
  isWrapPending = false;
  /** Positions count from the margins, and stay within them. */
  originMode = false;
  top = 0;
  bottom = 0;
  left = 0;
  right = 0;
  /** Undefined while they are at every eighth column. */
  private tabStops: boolean[] | undefined;

  constructor(
    public cols: number,
    public rows: number,
  ) {
    this.clearMargins();
  }

  get isBetweenSides(): boolean {
    return this.x >= this.left && this.x < this.right;
  }

  get isInsideMargins(): boolean {
    return this.isBetweenSides && this.y >= this.top && this.y < this.bottom;
  }

  get isFullWidth(): boolean {
    return this.left === 0 && this.right === this.cols;
  }

  get hasUsualTabStops(): boolean {
    return this.tabStops === undefined;
  }

  /** The column at which a move to the right stops, plus one. A margin holds only what has not passed it. */
  get rowEnd(): number {
    return this.x < this.right ? this.right : this.cols;
  }

  get rowStart(): number {
    return this.x >= this.left || this.originMode ? this.left : 0;
  }

  /** The position as a program names it. */
  get row(): number {
    return this.originMode ? this.y - this.top : this.y;
  }

  get column(): number {
    return this.originMode ? this.x - this.left : this.x;
  }

  /** The part of a rectangle that is on the screen. In origin mode it counts from the margins. */
  areaOf([top, left, bottom, right]: Rectangle): Area {
    const [y, x] = this.originMode ? [this.top, this.left] : [0, 0];
    return {
      top: y + top - 1,
      bottom: Math.min(y + bottom, this.rows),
      left: x + left - 1,
      right: Math.min(x + right, this.cols),
    };
  }

  moveTo(row: number, column: number): void {
    const { originMode } = this;
    this.y = Math.max(0, originMode ? Math.min(this.top + row, this.bottom - 1) : Math.min(row, this.rows - 1));
    this.x = Math.max(0, originMode ? Math.min(this.left + column, this.right - 1) : Math.min(column, this.cols - 1));
    this.isWrapPending = false;
  }

  moveUp(count: number): void {
    this.y = Math.max(this.y - count, this.y >= this.top ? this.top : 0);
    this.isWrapPending = false;
  }

  moveDown(count: number): void {
    this.y = Math.min(this.y + count, (this.y < this.bottom ? this.bottom : this.rows) - 1);
    this.isWrapPending = false;
  }

  moveForward(count: number): void {
    this.x = Math.min(this.x + count, this.rowEnd - 1);
    this.isWrapPending = false;
  }

  moveBack(count: number): void {
    this.x = Math.max(this.x - count, this.rowStart);
    this.isWrapPending = false;
  }

  returnCarriage(): void {
    this.x = this.rowStart;
    this.isWrapPending = false;
  }

  /** As in xterm, this leaves a wrap pending. */
  tab(count: number): void {
    const last = this.rowEnd - 1;
    while (count > 0 && this.x < last) if (this.isTabStop(++this.x)) count--;
  }

  tabBack(count: number): void {
    const first = this.originMode ? this.left : 0;
    while (count > 0 && this.x > first) if (this.isTabStop(--this.x)) count--;
    this.isWrapPending = false;
  }

  setTabStop(on: boolean): void {
    this.tabStops ??= this.stopsUpTo(this.cols);
    this.tabStops[this.x] = on;
  }

  clearTabStops(): void {
    this.tabStops = new Array(this.cols).fill(false);
  }

  /** These two take a sequence's parameters. Margins with no room between them are ignored. */
  setScrollRegion(first: number, last: number): void {
    const bottom = Math.min(last || this.rows, this.rows);
    if (first >= bottom && this.rows > 1) return;
    this.top = Math.min(first, bottom) - 1;
    this.bottom = bottom;
    this.moveTo(0, 0);
  }

  setSideMargins(first: number, last: number): void {
    const right = Math.min(last || this.cols, this.cols);
    if (first >= right) return;
    this.left = first - 1;
    this.right = right;
    this.moveTo(0, 0);
  }

  clearSideMargins(): void {
    this.left = 0;
    this.right = this.cols;
  }

  clearMargins(): void {
    this.clearSideMargins();
    this.top = 0;
    this.bottom = this.rows;
  }

  /** New columns get the usual tab stops. */
  resize(cols: number, rows: number): void {
    this.tabStops &&= this.stopsUpTo(cols);
    this.cols = cols;
    this.rows = rows;
    this.clearMargins();
    this.x = Math.min(this.x, cols - 1);
    this.y = Math.min(this.y, rows - 1);
  }

  resetTabStops(): void {
    this.tabStops = undefined;
  }

  private stopsUpTo(cols: number): boolean[] {
    return Array.from({ length: cols }, (_, x) => this.isTabStop(x));
  }

  private isTabStop(x: number): boolean {
    return this.tabStops?.[x] ?? x % TAB_WIDTH === 0;
  }
}
