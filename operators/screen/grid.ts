import type { Pen } from '../escapes/pen.js';
import type { Area, Surface } from '../model/surface.js';
import type { Size } from './geometry.js';
import { GridLine } from './grid-line.js';
import { KeptLine } from './kept-line.js';
import type { KeptLog, Scrollback } from './scrollback.js';

/** The lines of both screens, as a surface. Scrolling moves lines, and not cells. */
export class Grid implements Surface {
  /** The main screen and the alternate one. */
  readonly pages: readonly [GridLine[], GridLine[]] = [[], []];
  /** The page in use. */
  lines = this.pages[0];
  cols = 0;
  /** How many of the next rows to scroll off are in the scrollback already. */
  private keptAhead = 0;

  constructor(
    size: Size,
    readonly scrollback: Scrollback,
  ) {
    this.blank(size);
  }

  /** Makes both pages anew. */
  blank({ cols, rows }: Size): void {
    this.cols = cols;
    for (const page of this.pages)
      page.splice(0, page.length, ...Array.from({ length: rows }, () => new GridLine(cols)));
  }

  /** Puts a log between the last row and those above it, which the caller must then scroll off. */
  insertLog(log: KeptLog): void {
    if (this.lines !== this.pages[0] || this.scrollback.limit === 0) return;
    this.keptAhead = this.lines.length - 1;
    for (const line of this.lines.slice(0, -1)) this.keep(line);
    this.scrollback.push(log);
  }

  writeAscii(y: number, x: number, bytes: Buffer, start: number, end: number, pen: Pen): void {
    this.lines[y].writeAscii(x, bytes, start, end, pen);
  }

  writeWhileAscii(y: number, x: number, bytes: Buffer, start: number, end: number, pen: Pen): number {
    return this.lines[y].writeWhileAscii(x, bytes, start, end, pen);
  }

  writeCluster(y: number, x: number, cluster: number | string, width: number, pen: Pen): void {
    this.lines[y].writeCluster(x, cluster, width, pen);
  }

  fill(y: number, start: number, end: number, codePoint: number, pen: Pen): void {
    this.lines[y].fill(start, end, codePoint, pen);
  }

  erase(y: number, start: number, end: number, pen: Pen, sparesProtected: boolean): void {
    const line = this.lines[y];
    if (!sparesProtected) line.erase(start, end, pen);
    else for (let x = start; x < end; x++) if (!line.isProtected(x)) line.erase(x, x + 1, pen);
  }

  shiftCells(y: number, start: number, end: number, count: number, pen: Pen): void {
    this.lines[y].shift(start, end, count, pen);
  }

  scroll(area: Area, count: number, pen: Pen, scrollOff: boolean): void {
    const { lines, cols } = this;
    const { top, bottom } = area;
    if (area.right - area.left < cols) {
      this.scrollCells(area, count, pen);
      return;
    }
    if (count === 1) {
      const line = lines[top];
      for (let y = top + 1; y < bottom; y++) lines[y - 1] = lines[y];
      lines[bottom - 1] = this.reuse(line, pen, scrollOff);
      return;
    }
    const leaving = lines.splice(count > 0 ? top : bottom + count, Math.abs(count));
    lines.splice(count > 0 ? bottom - count : top, 0, ...leaving.map((line) => this.reuse(line, pen, scrollOff)));
  }

  continues(y: number): boolean {
    return this.lines[y].continues;
  }

  setContinues(y: number, continues: boolean): void {
    this.lines[y].continues = continues;
  }

  useAlternate(on: boolean): void {
    this.lines = this.pages[on ? 1 : 0];
  }

  clearScrollback(): void {
    this.scrollback.clear();
  }

  private keep(line: GridLine): void {
    this.scrollback.push(new KeptLine(line, line.continues));
  }

  private reuse(line: GridLine, pen: Pen, scrollOff: boolean): GridLine {
    if (this.keptAhead > 0) this.keptAhead--;
    else if (scrollOff && this.scrollback.limit > 0) this.keep(line);
    line.continues = false;
    line.erase(0, this.cols, pen);
    return line;
  }

  /** Each row is read before it is overwritten. */
  private scrollCells({ top, bottom, left, right }: Area, count: number, pen: Pen): void {
    for (let step = 0; step < bottom - top; step++) {
      const y = count > 0 ? top + step : bottom - 1 - step;
      if (y + count >= top && y + count < bottom) this.lines[y].copy(this.lines[y + count], left, right, left);
      else this.lines[y].erase(left, right, pen);
    }
  }
}
