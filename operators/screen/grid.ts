import type { Painter } from '../../drivers/emulator/painter.js';
import type { Size } from '../engines/emulator.js';
import type { Pen } from '../escapes/pen.js';
import type { Area, Surface } from '../terminal/surface.js';
import { Line } from './line.js';
import type { Row } from './row.js';
import type { Scrollback } from './scrollback.js';
import { spliceRow } from './splice-row.js';

/** The lines of both screens, as a surface. Scrolling moves lines, and not cells. */
export class Grid implements Surface {
  /** The main screen and the alternate one. */
  readonly pages: readonly [Line[], Line[]] = [[], []];
  /** The page in use. */
  lines = this.pages[0];
  cols = 0;

  constructor(
    size: Size,
    readonly scrollback: Scrollback,
    readonly painter: Painter,
    private readonly dropsCovered: boolean,
  ) {
    this.blank(size);
  }

  /** Makes both pages anew. */
  blank({ cols, rows }: Size): void {
    this.cols = cols;
    for (const page of this.pages) page.splice(0, page.length, ...Array.from({ length: rows }, () => this.newLine()));
  }

  newLine(): Line {
    return new Line(this.cols, this.dropsCovered);
  }

  rowOf(line: Line): Row {
    line.row ??= line.draw(this.painter);
    return line.row;
  }

  writeAscii(y: number, x: number, bytes: Buffer, start: number, end: number, pen: Pen): void {
    this.lineAt(y).writeAscii(x, bytes, start, end, pen);
  }

  writeCluster(y: number, x: number, cluster: number | string, width: number, pen: Pen): void {
    this.lineAt(y).writeCluster(x, cluster, width, pen);
  }

  erase(y: number, start: number, end: number, pen: Pen, sparesProtected: boolean): void {
    const line = this.lineAt(y);
    if (!sparesProtected || !line.mayHaveProtectedCells) {
      line.erase(start, end, pen);
      return;
    }
    const row = this.rowOf(line);
    for (let x = start; x < end; x++) if (!row.styleAt(x)[3]?.isProtected) line.erase(x, x + 1, pen);
  }

  shiftCells(y: number, start: number, end: number, count: number, pen: Pen): void {
    const line = this.lineAt(y);
    // Otherwise the shift could bring the halves of two wide clusters together.
    if (line.mayHaveWideCells) this.redraw(line, count > 0 ? [start, end - count, end] : [start, start - count, end]);
    // The engines have no margin here, so what lies beyond it is shifted there and back.
    if (count > 0 && end < this.cols) line.shift(end - count, -count, pen);
    line.shift(start, count, pen);
    if (count < 0 && end < this.cols) line.shift(end + count, -count, pen);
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

  private reuse(line: Line, pen: Pen, scrollOff: boolean): Line {
    if (scrollOff && this.scrollback.limit > 0) this.scrollback.push(line.keep());
    line.continues = false;
    line.erase(0, this.cols, pen);
    return line;
  }

  private lineAt(y: number): Line {
    const line = this.lines[y];
    if (!line.makeRoom()) this.redraw(line, []);
    return line;
  }

  /** Starts a line again from what it shows. A wide cluster that lies across one of the `cuts` becomes blank. */
  private redraw(line: Line, cuts: readonly number[]): void {
    const row = this.rowOf(line);
    line.clear();
    [0, ...cuts].forEach((start, index) => {
      line.copy(row, start, cuts[index] ?? this.cols, start);
    });
  }

  private scrollCells({ top, bottom, left, right }: Area, count: number, pen: Pen): void {
    const rows = this.lines.slice(top, bottom).map((line) => this.rowOf(line));
    for (let y = top; y < bottom; y++) {
      const source = rows[y - top + count];
      const spliced = source && spliceRow(rows[y - top], source, left, right);
      if (spliced) this.lines[y].adopt(spliced);
      else if (source) this.lineAt(y).copy(source, left, right, left);
      else this.lineAt(y).erase(left, right, pen);
    }
  }
}
