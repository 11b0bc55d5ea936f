import type { Painter } from '../../drivers/emulator/painter.js';
import { ENGINE_FLAGS, Pen } from '../escapes/pen.js';
import { KeptLine } from './kept-line.js';
import type { Row } from './row.js';
import { Spans } from './spans.js';
import { NO_STAND_INS, penOfCell, RIGHT_HALF, StandIns } from './stand-ins.js';
import { Strokes } from './strokes.js';

const [TO_COLUMN, ERASE, INSERT, DELETE] = [...'GX@P'].map((final) => final.charCodeAt(0));
const UNKNOWN = -1;
const cellPen = new Pen();
const erasingPen = new Pen();

/**
 * One row of a screen, as the strokes that an engine needs to draw it on a blank row. Strokes that have been painted
 * over are dropped, so nobody pays for a frame that nobody saw.
 */
export class Line {
  continues = false;
  /** What the strokes draw, if that is known. */
  row: Row | undefined;
  mayHaveWideCells = false;
  mayHaveProtectedCells = false;
  /** Whether `row` has been given, and the strokes for it are still to be written. */
  private isUnspelled = false;
  private readonly strokes = new Strokes();
  private readonly spans = new Spans();
  private kept: KeptLine | undefined;
  private standIns: StandIns | undefined;
  /** The engine's column and pen after the strokes. */
  private x = 0;
  private flags = 0;
  private fg = 0;
  private bg = 0;

  constructor(
    readonly cols: number,
    private readonly dropsCovered: boolean,
  ) {}

  /** Drops what it can if it has grown long. False if it is time to draw it, and to start again from the result. */
  makeRoom(): boolean {
    const { strokes, standIns, cols } = this;
    if (standIns !== undefined && standIns.size > 64 + 4 * cols) return false;
    const limit = 2048 + 64 * cols;
    if (strokes.length <= limit) return true;
    this.tidy();
    return strokes.length <= limit / 2;
  }

  clear(): void {
    this.strokes.length = this.x = this.flags = this.fg = this.bg = 0;
    this.spans.clear();
    this.row = this.kept = this.standIns = undefined;
    this.mayHaveWideCells = this.mayHaveProtectedCells = this.isUnspelled = false;
  }

  /** Shows `row` from now on. Its strokes are written only if the line is drawn in or kept. */
  adopt(row: Row): void {
    this.clear();
    this.row = row;
    this.mayHaveWideCells = this.mayHaveProtectedCells = this.isUnspelled = true;
  }

  writeAscii(x: number, bytes: Buffer, start: number, end: number, pen: Pen): void {
    this.begin(x, pen);
    this.strokes.text(bytes, start, end);
    this.x = x + end - start;
    this.spans.extend(this.x);
  }

  writeCluster(x: number, cluster: number | string, width: number, pen: Pen): void {
    this.begin(x, pen);
    this.strokes.codePoint(this.standInFor(cluster, width));
    if (width === 2) this.strokes.codePoint(RIGHT_HALF);
    this.mayHaveWideCells ||= width === 2;
    this.x = x + width;
    this.spans.extend(this.x);
  }

  /** An erased cell has the pen's colours, and nothing else of it. */
  erase(start: number, end: number, { fg, bg }: Pen): void {
    const isWhole = end - start === this.cols;
    if (isWhole) this.clear();
    if (isWhole && fg === 0 && bg === 0) return;
    this.edit(start, end - start, ERASE, fg, bg);
    this.spans.extend(end);
  }

  /** Moves the cells from `x` on to the right, or to the left for a negative count. */
  shift(x: number, count: number, { fg, bg }: Pen): void {
    this.edit(x, Math.abs(count), count > 0 ? INSERT : DELETE, fg, bg);
    this.spans.noteShift();
  }

  /** Draws the cells of a row from `start` up to `end`, at column `to`. Half of a wide cluster becomes a blank. */
  copy(row: Row, start: number, end: number, to: number): void {
    this.spell();
    for (let x = start, next = x; x < end; x = next) {
      const width = row.widthAt(x);
      const pen = penOfCell(row, x, cellPen);
      next = x + 1;
      if (row.isCleared(x) || width === 0 || x + width > end) {
        while (next < end && row.isCleared(next) && row.areAlike(x, next)) next++;
        this.erase(to + x - start, to + next - start, pen);
      } else {
        this.writeCluster(to + x - start, row.clusterAt(x), width, pen);
        next = x + width;
      }
    }
  }

  keep(): KeptLine {
    if (this.kept?.continues === this.continues) return this.kept;
    this.tidy();
    const { bytes, length } = this.strokes;
    this.kept = new KeptLine(bytes.toString('latin1', 0, length), this.standIns, this.cols, this.continues);
    return this.kept;
  }

  draw(painter: Painter): Row {
    this.tidy();
    const { bytes, length } = this.strokes;
    return (this.standIns ?? NO_STAND_INS).resolve(
      painter.paint(new Uint8Array(bytes.buffer, bytes.byteOffset, length), this.cols),
    );
  }

  private tidy(): void {
    this.spell();
    if (this.dropsCovered) this.spans.dropCovered(this.strokes, this.cols);
  }

  private spell(): void {
    const { row } = this;
    if (!this.isUnspelled || !row) return;
    this.clear();
    this.copy(row, 0, this.cols, 0);
    this.row = row;
  }

  private standInFor(cluster: number | string, width: number): number {
    if (typeof cluster === 'number' && width === 1 && StandIns.isSafe(cluster)) return cluster;
    const unlisted = typeof cluster === 'number' ? StandIns.ofCodePoint(cluster, width) : 0;
    if (unlisted) return unlisted;
    this.standIns ??= new StandIns();
    return this.standIns.ofCluster(typeof cluster === 'number' ? String.fromCodePoint(cluster) : cluster, width);
  }

  private edit(x: number, count: number, final: number, fg: number, bg: number): void {
    // Spelling erases too, so it must come before the shared pen is set.
    this.spell();
    erasingPen.fg = fg;
    erasingPen.bg = bg;
    this.begin(x, erasingPen);
    this.strokes.sequence(count, final);
  }

  private begin(x: number, pen: Pen): void {
    const { strokes } = this;
    if (this.isUnspelled) this.spell();
    this.row = this.kept = undefined;
    if (x !== this.x) {
      // What comes before may be dropped, so nothing may depend on it.
      if (strokes.length > 0) this.flags = UNKNOWN;
      this.spans.begin(strokes.length, x);
      strokes.sequence(x + 1, TO_COLUMN);
    }
    this.x = x;
    let { flags, fg } = pen;
    if (StandIns.needsListing(pen)) {
      this.standIns ??= new StandIns();
      this.mayHaveProtectedCells = true;
      fg = this.standIns.ofPen(pen);
      flags &= ENGINE_FLAGS;
    }
    if (flags === this.flags && fg === this.fg && pen.bg === this.bg) return;
    strokes.pen(flags, fg, pen.bg);
    this.flags = flags;
    this.fg = fg;
    this.bg = pen.bg;
  }
}
