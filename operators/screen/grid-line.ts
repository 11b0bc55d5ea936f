import { COLOR_BITS, type Pen, PROTECTED } from '../escapes/pen.js';
import { type Cells, COVERED, type Row, WIDE, WORDS } from './row.js';
import type { Extras } from './style.js';

/** One row of a screen, as cells that are drawn in. A wide cell is always followed by the cell that it covers. */
export class GridLine implements Cells {
  /** Whether a soft wrap joins it to the row above. */
  continues = false;
  /** The last frame's copy of it, until it changes. */
  row: Row | undefined = undefined;
  /** A line of the same width, which gets a copy of the cells before they next change. */
  spare: GridLine | undefined = undefined;
  readonly words: Int32Array;
  marks: (string | undefined)[] | undefined = undefined;
  extras: (Extras | undefined)[] | undefined = undefined;
  extent = 0;
  /** While this is false, there is no wide cell, mark or extra, and a cell can simply be overwritten. */
  private isElaborate = false;

  constructor(readonly cols: number) {
    this.words = new Int32Array(cols * WORDS);
  }

  writeAscii(x: number, bytes: Buffer, start: number, end: number, pen: Pen): void {
    const { words } = this;
    const { flags } = pen;
    const fg = pen.fg & COLOR_BITS;
    const bg = pen.bg & COLOR_BITS;
    this.beginWrite(x, x + end - start, pen);
    for (let at = x * WORDS; start < end; at += WORDS) {
      words[at] = bytes[start++];
      words[at + 1] = flags;
      words[at + 2] = fg;
      words[at + 3] = bg;
    }
  }

  writeWhileAscii(x: number, bytes: Buffer, start: number, end: number, pen: Pen): number {
    if (this.isElaborate || pen.link !== undefined || pen.underlineColor !== 0) return start;
    const { words } = this;
    const { flags } = pen;
    const fg = pen.fg & COLOR_BITS;
    const bg = pen.bg & COLOR_BITS;
    let at = x << 2;
    this.beginChange();
    // This is the hottest loop of all, and `| 0` spares it V8's checks for overflow.
    for (; start < end; start = (start + 1) | 0, at = (at + 4) | 0) {
      const byte = bytes[start];
      if (byte < 0x20 || byte >= 0x7f) break;
      words[(at + 3) | 0] = bg;
      words[(at + 2) | 0] = fg;
      words[(at + 1) | 0] = flags;
      words[at] = byte;
    }
    if (at >> 2 > this.extent) this.extent = at >> 2;
    return start;
  }

  writeCluster(x: number, cluster: number | string, width: number, pen: Pen): void {
    const fg = pen.fg & COLOR_BITS;
    const bg = pen.bg & COLOR_BITS;
    this.beginWrite(x, x + width, pen);
    const point = typeof cluster === 'number' ? cluster : this.keepMarks(x, cluster);
    this.put(x, point, width === 2 ? pen.flags | WIDE : pen.flags, fg, bg);
    if (width !== 2) return;
    this.put(x + 1, 0, pen.flags | COVERED, fg, bg);
    this.isElaborate = true;
  }

  fill(start: number, end: number, codePoint: number, pen: Pen): void {
    this.beginWrite(start, end, pen);
    this.putAll(start, end, codePoint, pen.flags, pen.fg & COLOR_BITS, pen.bg & COLOR_BITS);
  }

  erase(start: number, end: number, pen: Pen): void {
    this.beginChange();
    if (this.isElaborate) this.vacate(start, end);
    this.blank(start, end, pen.fg, pen.bg);
  }

  /** Copies the cells to the spare line, if one is waiting for them. */
  fillSpare(): void {
    const { spare } = this;
    if (!spare) return;
    this.spare = undefined;
    if (this.extent > 0 || spare.extent > 0) spare.words.set(this.words);
    spare.row = this.row;
    spare.extent = this.extent;
    spare.marks = this.marks?.slice();
    spare.extras = this.extras?.slice();
  }

  isProtected(x: number): boolean {
    return (this.words[x * WORDS + 1] & PROTECTED) !== 0;
  }

  /** Moves the cells from `start` up to `end` to the right, or to the left for a negative count. Blanks come in. */
  shift(start: number, end: number, count: number, pen: Pen): void {
    const [from, upTo] = count > 0 ? [start, end - count] : [start - count, end];
    this.beginChange();
    if (this.isElaborate) for (const x of [start, from, upTo, end]) this.cutAt(x);
    this.words.copyWithin((from + count) * WORDS, from * WORDS, upTo * WORDS);
    for (const list of [this.marks, this.extras]) list?.copyWithin(from + count, from, upTo);
    this.extent = Math.max(this.extent, Math.min(end, this.extent + count));
    const [blankFrom, blankUpTo] = count > 0 ? [start, start + count] : [end + count, end];
    this.dropRareParts(blankFrom, blankUpTo);
    this.blank(blankFrom, blankUpTo, pen.fg, pen.bg);
  }

  /** Takes other cells from `start` up to `end`, at column `to`. Half of a wide cluster becomes a blank. */
  copy(source: Cells, start: number, end: number, to: number): void {
    if (start >= end) return;
    const { words } = this;
    const last = to + end - start - 1;
    this.beginChange();
    if (this.isElaborate) this.vacate(to, last + 1);
    this.extent = Math.max(this.extent, last + 1);
    for (let from = start, x = to; from < end; from++, x++) {
      const at = from * WORDS;
      const flags = source.words[at + 1];
      this.put(x, source.words[at], flags, source.words[at + 2], source.words[at + 3]);
      if (flags & WIDE) this.isElaborate = true;
      if (source.marks?.[from]) this.marksToWrite()[x] = source.marks[from];
      if (source.extras?.[from]) this.extrasToWrite()[x] = source.extras[from];
    }
    if (words[to * WORDS + 1] & COVERED) this.eraseHalf(to);
    if (words[last * WORDS + 1] & WIDE) this.eraseHalf(last);
  }

  private beginChange(): void {
    if (this.spare !== undefined) this.fillSpare();
    this.row = undefined;
  }

  private beginWrite(start: number, end: number, pen: Pen): void {
    this.beginChange();
    if (this.isElaborate) this.vacate(start, end);
    if (end > this.extent) this.extent = end;
    if (pen.link === undefined && pen.underlineColor === 0) return;
    this.extrasToWrite().fill({ link: pen.link, underlineColor: pen.underlineColor & COLOR_BITS }, start, end);
  }

  private put(x: number, point: number, flags: number, fg: number, bg: number): void {
    const { words } = this;
    const at = x * WORDS;
    words[at] = point;
    words[at + 1] = flags;
    words[at + 2] = fg;
    words[at + 3] = bg;
  }

  private putAll(start: number, end: number, point: number, flags: number, fg: number, bg: number): void {
    const { words } = this;
    for (let at = start * WORDS; at < end * WORDS; at += WORDS) {
      words[at] = point;
      words[at + 1] = flags;
      words[at + 2] = fg;
      words[at + 3] = bg;
    }
  }

  /** An erased cell has colours, and no other style. */
  private blank(start: number, end: number, penFg: number, penBg: number): void {
    const fg = penFg & COLOR_BITS;
    const bg = penBg & COLOR_BITS;
    const { extent } = this;
    if (fg !== 0 || bg !== 0) {
      this.putAll(start, end, 0, 0, fg, bg);
      if (end > extent) this.extent = end;
    } else if (start < extent) {
      this.words.fill(0, start * WORDS, Math.min(end, extent) * WORDS);
      if (end >= extent) this.extent = start;
    }
  }

  /** Before cells are overwritten. The other half of a wide cluster among them keeps only its background. */
  private vacate(start: number, end: number): void {
    const { words, cols } = this;
    if (start === 0 && end === cols) {
      this.marks = this.extras = undefined;
      this.isElaborate = false;
      return;
    }
    if (words[start * WORDS + 1] & COVERED) this.put(--start, 0, 0, 0, words[start * WORDS + 3]);
    if (end < cols && words[end * WORDS + 1] & COVERED) this.put(end, 0, 0, 0, words[end++ * WORDS + 3]);
    this.dropRareParts(start, end);
  }

  /** Erases a wide cluster that lies across the left edge of column `x`. */
  private cutAt(x: number): void {
    if (x >= this.cols || !(this.words[x * WORDS + 1] & COVERED)) return;
    this.eraseHalf(x - 1);
    this.eraseHalf(x);
  }

  private eraseHalf(x: number): void {
    const { words } = this;
    this.dropRareParts(x, x + 1);
    this.put(x, 0, 0, words[x * WORDS + 2], words[x * WORDS + 3]);
  }

  private dropRareParts(start: number, end: number): void {
    const { marks, extras } = this;
    if (marks) for (let x = start; x < end; x++) marks[x] = undefined;
    if (extras) for (let x = start; x < end; x++) extras[x] = undefined;
  }

  /** Returns the cluster's first code point. */
  private keepMarks(x: number, cluster: string): number {
    const point = cluster.codePointAt(0) as number;
    this.marksToWrite()[x] = cluster.slice(point > 0xffff ? 2 : 1) || undefined;
    return point;
  }

  private marksToWrite(): (string | undefined)[] {
    this.isElaborate = true;
    this.marks ??= new Array(this.cols);
    return this.marks;
  }

  private extrasToWrite(): (Extras | undefined)[] {
    this.isElaborate = true;
    this.extras ??= new Array(this.cols);
    return this.extras;
  }
}
