import type { Strokes } from './strokes.js';

/** A span is its offset in the strokes, its first column, and the column after its last. */
const FIELDS = 3;
/** For an end. Such a span moves cells, so what was drawn before it can show anywhere. */
const SHIFTS = 0x3fff_ffff;
const DEAD = -1;

let covered = new Uint8Array(0);

/**
 * Knows which columns the strokes of a line paint, in spans that each begin with a move and depend on none before them.
 * So a span that later ones have painted over can be dropped, as when tmux or nano redraw a part of a row.
 */
export class Spans {
  private readonly fields = [0, 0, 0];
  /** Where the last span's fields are. */
  private last = 0;
  private reach = 0;
  private overlap = false;

  clear(): void {
    const { fields } = this;
    this.last = this.reach = fields[1] = fields[2] = 0;
    this.overlap = false;
  }

  begin(offset: number, x: number): void {
    const { fields } = this;
    this.overlap ||= x < this.reach;
    if (offset > 0) this.last += FIELDS;
    fields[this.last] = offset;
    fields[this.last + 1] = fields[this.last + 2] = x;
  }

  /** The last span has painted every column up to `end`. */
  extend(end: number): void {
    if (end > this.fields[this.last + 2]) this.fields[this.last + 2] = end;
    if (end > this.reach) this.reach = end;
  }

  noteShift(): void {
    this.fields[this.last + 1] = 0;
    this.extend(SHIFTS);
  }

  dropCovered(strokes: Strokes, cols: number): void {
    if (!this.overlap) return;
    this.overlap = false;
    this.markCovered(cols);
    const { fields, last } = this;
    let length = 0;
    this.last = -FIELDS;
    for (let at = 0; at <= last; at += FIELDS) {
      if (fields[at + 2] === DEAD) continue;
      const [from, to] = [fields[at], at < last ? fields[at + FIELDS] : strokes.length];
      if (from > length) strokes.bytes.copyWithin(length, from, to);
      this.last += FIELDS;
      fields[this.last] = length;
      fields[this.last + 1] = fields[at + 1];
      fields[this.last + 2] = fields[at + 2];
      length += to - from;
    }
    strokes.length = length;
  }

  /** From the newest back. That one always stays, since the line goes on from its column and pen. */
  private markCovered(cols: number): void {
    const { fields, last } = this;
    if (covered.length < cols) covered = new Uint8Array(cols);
    covered.fill(0, 0, cols);
    for (let at = last; at >= 0; at -= FIELDS) {
      const end = Math.min(fields[at + 2], cols);
      let x = fields[at + 1];
      while (x < end && covered[x]) x++;
      if (x >= end && at < last) fields[at + 2] = DEAD;
      else if (fields[at + 2] === SHIFTS) covered.fill(0, 0, cols);
      else while (x < end) covered[x++] = 1;
    }
  }
}
