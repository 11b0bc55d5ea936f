import { Charsets } from '../escapes/charsets.js';
import { Pen } from '../escapes/pen.js';
import type { CursorState } from './cursor-state.js';
import type { Editor } from './editor.js';
import type { Settings } from './settings.js';
import type { Surface } from './surface.js';
import type { Measure } from './widths.js';

/** Keeps the work that a few bytes can cause in proportion. */
const MAX_REPEAT = 2048;

/** Puts characters in cells: one cluster to a cell, wrapping at the margin. A cluster is drawn again as it grows. */
export class Printer {
  charsets = new Charsets();
  /** The last cluster, or 0. */
  private last: number | string = 0;
  private lastWidth = 0;
  private lastLength = 0;
  /** Its column, for as long as it may grow. Otherwise -1. */
  private lastX = -1;
  private readonly lastPen = new Pen();
  private hasPenChanged = false;

  constructor(
    private readonly cursor: CursorState,
    private readonly pen: Pen,
    private readonly settings: Settings,
    private readonly surface: Surface,
    private readonly editor: Editor,
    private readonly measure: Measure,
  ) {}

  /** Whether a wrap is pending, and nothing but the pen has changed since the character that caused it. */
  get hasOnlyChangedPenAtMargin(): boolean {
    return this.cursor.isWrapPending && this.lastX >= 0 && this.hasPenChanged;
  }

  text(bytes: Buffer, start: number, end: number): void {
    const { cursor } = this;
    while (start < end && !this.charsets.isPlain) this.begin(this.charsets.translate(bytes[start++]), 1);
    while (start < end) {
      if (cursor.isWrapPending) this.wrap();
      const length = Math.min(end - start, cursor.rowEnd - cursor.x);
      if (this.settings.inserts) this.makeRoom(length);
      this.surface.writeAscii(cursor.y, cursor.x, bytes, start, start + length, this.pen);
      start += length;
      this.note(bytes[start - 1], 1, cursor.x + length - 1);
      this.advance(length);
    }
  }

  /** As `text`, for some or all of the printable ASCII that begins at `start`. Returns where it stopped. */
  textFrom(bytes: Buffer, start: number): number {
    const { cursor, surface } = this;
    const { x } = cursor;
    // The last column is left to `text`, which knows how to wrap.
    const limit = Math.min(bytes.length, start + cursor.right - 1 - x);
    const isPlain = this.charsets.isPlain && !this.settings.inserts && !cursor.isWrapPending;
    let end = start;
    if (limit > start && isPlain && surface.writeWhileAscii)
      end = surface.writeWhileAscii(cursor.y, x, bytes, start, limit, this.pen);
    if (end > start) {
      cursor.x = x + end - start;
      this.note(bytes[end - 1], 1, cursor.x - 1);
      return end;
    }
    while (end < bytes.length && bytes[end] >= 0x20 && bytes[end] < 0x7f) end++;
    this.text(bytes, start, end);
    return end;
  }

  character(codePoint: number): void {
    const { measure } = this;
    const width = measure.ofCodePoint(codePoint);
    if (this.lastX >= 0 && (width === 0 || measure.joins(this.last, codePoint))) this.extend(codePoint);
    else if (width > 0) this.begin(codePoint, width);
  }

  /** As `character`, so many times. */
  characters(codePoint: number, count: number): void {
    const { cursor, surface } = this;
    while (count-- > 0) {
      this.character(codePoint);
      // The last column is left to `character`, which knows how to wrap.
      const length = Math.min(count, cursor.rowEnd - cursor.x - 1);
      if (length <= 0 || !surface.fill || !this.isPlainAgain(codePoint)) continue;
      surface.fill(cursor.y, cursor.x, cursor.x + length, codePoint, this.pen);
      cursor.x += length;
      this.lastX = cursor.x - 1;
      count -= length;
    }
  }

  repeat(count: number): void {
    const { last, lastWidth } = this;
    const times = Math.min(count, MAX_REPEAT);
    if (typeof last === 'number' && last > 0 && last < 0x7f) this.text(Buffer.alloc(times, last), 0, times);
    else if (last !== 0) for (let left = times; left > 0; left--) this.begin(last, lastWidth);
  }

  /** A mark that comes after this has no base, and is dropped. */
  endCluster(): void {
    this.lastX = -1;
  }

  /** Leaves nothing to repeat, either. */
  forget(): void {
    this.lastX = -1;
    this.last = 0;
  }

  /** Call before the pen changes. A cluster keeps the style of its base. */
  keepPen(): void {
    if (this.lastX >= 0 && !this.hasPenChanged) this.lastPen.copyFrom(this.pen);
    this.hasPenChanged = true;
  }

  /** Whether it has just taken one column, and would take the next in the same way. */
  private isPlainAgain(codePoint: number): boolean {
    const isLast = this.last === codePoint && this.lastWidth === 1 && this.lastX >= 0;
    return isLast && !this.settings.inserts && !this.measure.joins(codePoint, codePoint);
  }

  private begin(cluster: number | string, width: number): void {
    this.note(cluster, width, this.put(cluster, width, this.pen));
    if (typeof cluster === 'string') this.lastLength = [...cluster].length;
  }

  private extend(codePoint: number): void {
    const { cursor, last, lastX, lastWidth } = this;
    if (this.lastLength++ >= this.measure.longest) return;
    const cluster = (typeof last === 'string' ? last : String.fromCodePoint(last)) + String.fromCodePoint(codePoint);
    const width = this.measure.ofCluster(cluster, lastWidth);
    const pen = this.hasPenChanged ? this.lastPen : this.pen;
    this.last = cluster;
    this.lastWidth = width;
    if (width === lastWidth) {
      this.surface.writeCluster(cursor.y, lastX, cluster, width, pen);
      return;
    }
    // It has become wide, so it is taken back and put again, perhaps on the next row.
    cursor.x = lastX;
    cursor.isWrapPending = false;
    if (this.settings.inserts) this.editor.shiftCharacters(-lastWidth);
    else this.surface.erase(cursor.y, lastX, lastX + lastWidth, pen, false);
    this.lastX = this.put(cluster, width, pen);
  }

  /** Returns the column, or -1 for a wide cluster that neither fits nor may wrap. */
  private put(cluster: number | string, width: number, pen: Pen): number {
    const { cursor } = this;
    if (cursor.isWrapPending || cursor.x + width > cursor.rowEnd) this.wrap();
    const { x } = cursor;
    if (x + width > cursor.rowEnd) return -1;
    if (this.settings.inserts) this.makeRoom(width);
    this.surface.writeCluster(cursor.y, x, cluster, width, pen);
    this.advance(width);
    return x;
  }

  private note(cluster: number | string, width: number, x: number): void {
    this.last = cluster;
    this.lastWidth = width;
    this.lastLength = 1;
    this.lastX = x;
    this.hasPenChanged = false;
  }

  private makeRoom(columns: number): void {
    const { x, y, rowEnd } = this.cursor;
    this.surface.shiftCells(y, x, rowEnd, columns, this.pen);
  }

  private advance(columns: number): void {
    const { cursor } = this;
    const end = cursor.rowEnd;
    cursor.isWrapPending = cursor.x + columns >= end && this.settings.autowrap;
    cursor.x = Math.min(cursor.x + columns, end - 1);
  }

  private wrap(): void {
    const { cursor } = this;
    cursor.isWrapPending = false;
    if (!this.settings.autowrap) return;
    // On the last row, below a scroll region, there is no next row to go on in.
    const hasNextRow = cursor.y < cursor.rows - 1 || cursor.bottom === cursor.rows;
    cursor.x = cursor.left;
    this.editor.index();
    if (hasNextRow && cursor.isFullWidth) this.surface.setContinues(cursor.y, true);
  }
}
