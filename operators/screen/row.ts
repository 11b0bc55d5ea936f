import { type Extras, FLAG, type PackedStyle, type Style, unpackStyle } from './style.js';

export interface Cell extends Style {
  /** One grapheme cluster. A space when cleared, and empty when `width` is 0. */
  readonly text: string;
  /** 2 for a wide character, and 0 for the column that it covers. */
  readonly width: 0 | 1 | 2;
  /** Erased or never written, as opposed to holding a space. */
  readonly cleared: boolean;
}

/** A packed cell is four words: the code point (0 when cleared), the flags, and the two colours. */
export const WORDS = 4;
/** These two are above the flags of a pen. */
export const WIDE = 1 << 12;
export const COVERED = 1 << 13;

/** Below this no character is wide. libvterm still calls one wide when it was drawn over half of a wide one. */
const FIRST_WIDE_CODE_POINT = 0x1100;

let textBytes = Buffer.alloc(0);
let textUnits = new Uint16Array(0);

/** The packed cells of a row, or of a line that may still change. */
export type Cells = Pick<Row, 'words' | 'marks' | 'extras' | 'extent'>;

/** An immutable row of cells in a compact form, decoded when it is first read. */
export class Row {
  private decodedCells: readonly Cell[] | undefined;
  private decodedText: string | undefined;
  private seen: Row | undefined;

  constructor(
    readonly words: Int32Array,
    /** What follows the first code point of a cluster, by column. */
    readonly marks?: readonly (string | undefined)[],
    readonly extras?: readonly (Extras | undefined)[],
    /** From this column on, the cells are known to be cleared and to have no colour. */
    readonly extent = words.length / WORDS,
  ) {}

  static copyOf({ words, marks, extras, extent }: Cells): Row {
    // A small typed array with memory of its own is slow to make, so these come from Node's pool.
    const { buffer, byteOffset } = Buffer.allocUnsafe(words.byteLength);
    const copy = new Int32Array(buffer, byteOffset, words.length);
    copy.set(words);
    return new Row(copy, marks?.slice(), extras?.slice(), extent);
  }

  /** The row cut or padded, for a screen that has been resized since. */
  withCols(cols: number): Row {
    const words = new Int32Array(cols * WORDS);
    words.set(this.words.subarray(0, words.length));
    return new Row(words, this.marks, this.extras, Math.min(this.extent, cols));
  }

  get cols(): number {
    return this.words.length / WORDS;
  }

  get cells(): readonly Cell[] {
    this.decodedCells ??= Array.from({ length: this.cols }, (_, x) => this.cellAt(x));
    return this.decodedCells;
  }

  /** The text up to the last cell that is not cleared. */
  get text(): string {
    this.decodedText ??= this.latin1Text() ?? this.narrowText() ?? this.slice(0, this.usedCols);
    return this.decodedText;
  }

  get usedCols(): number {
    let end = this.extent;
    while (end > 0 && this.isCleared(end - 1)) end--;
    return end;
  }

  /** With blanks in place of concealed text. */
  get asSeen(): Row {
    const isHidden = (x: number): boolean => (this.words[x * WORDS + 1] & FLAG.hidden) !== 0;
    if (!this.seen) {
      let x = 0;
      while (x < this.extent && !isHidden(x)) x++;
      this.seen = x < this.extent ? this.covered(isHidden, ' ') : this;
    }
    return this.seen;
  }

  /** A copy with a plain, narrow `character` in the cells that are picked. Both halves of a wide cell go together. */
  covered(isPicked: (x: number) => boolean, character: string): Row {
    const [words, marks, extras] = [this.words.slice(), this.marks?.slice(), this.extras?.slice()];
    for (let x = 0; x < this.cols; x++) {
      const otherHalf = x + this.widthAt(x) - 1;
      if (!isPicked(x) && !isPicked(otherHalf)) continue;
      words.set([character.charCodeAt(0), 0, 0, 0], x * WORDS);
      if (marks) marks[x] = undefined;
      if (extras) extras[x] = undefined;
    }
    return new Row(words, marks, extras);
  }

  /** The text of the columns from `start` up to `end`, in which each character keeps its column. */
  slice(start: number, end: number): string {
    const { words, marks } = this;
    const units: number[] = [];
    for (let x = start; x < end; x++) {
      const flags = words[x * WORDS + 1];
      if (flags & COVERED) continue;
      const point = words[x * WORDS] || 0x20;
      if (point > 0xffff) units.push(0xd7c0 + (point >> 10), 0xdc00 | (point & 0x3ff));
      else units.push(point);
      const rest = marks?.[x];
      if (rest) for (let index = 0; index < rest.length; index++) units.push(rest.charCodeAt(index));
      else if (flags & WIDE && point < FIRST_WIDE_CODE_POINT) units.push(0x20);
    }
    return String.fromCharCode(...units);
  }

  cellAt(x: number): Cell {
    const style = unpackStyle(this.styleAt(x));
    return Object.freeze({ text: this.textAt(x), width: this.widthAt(x), cleared: this.isCleared(x), ...style });
  }

  /** Whether two cells differ in nothing but which character they hold. */
  areAlike(x: number, otherX: number): boolean {
    const { words } = this;
    const one = x * WORDS;
    const other = otherX * WORDS;
    return (
      !words[one] === !words[other] &&
      words[one + 1] === words[other + 1] &&
      words[one + 2] === words[other + 2] &&
      words[one + 3] === words[other + 3]
    );
  }

  textAt(x: number): string {
    if (this.widthAt(x) === 0) return '';
    return String.fromCodePoint(this.words[x * WORDS] || 0x20) + (this.marks?.[x] ?? '');
  }

  widthAt(x: number): 0 | 1 | 2 {
    const flags = this.words[x * WORDS + 1];
    if (flags & COVERED) return 0;
    return flags & WIDE ? 2 : 1;
  }

  isCleared(x: number): boolean {
    return this.words[x * WORDS] === 0 && this.widthAt(x) !== 0;
  }

  styleAt(x: number): PackedStyle {
    const at = x * WORDS;
    return [this.words[at + 1] & (WIDE - 1), this.words[at + 2], this.words[at + 3], this.extras?.[x]];
  }

  equals({ words, marks, extras, extent }: Cells): boolean {
    const own = this.words;
    if (words.length !== own.length) return false;
    const end = Math.max(extent, this.extent);
    for (let index = 0; index < end * WORDS; index++) if (words[index] !== own[index]) return false;
    if (!marks && !this.marks && !extras && !this.extras) return true;
    for (let x = 0; x < end; x++)
      if (marks?.[x] !== this.marks?.[x] || !haveSameExtras(extras?.[x], this.extras?.[x])) return false;
    return true;
  }

  /** Most rows have a byte for each cell, and their text is then made several times faster. */
  private latin1Text(): string | undefined {
    const { words, usedCols } = this;
    if (this.marks) return undefined;
    if (textBytes.length < usedCols) textBytes = Buffer.alloc(usedCols);
    const bytes = textBytes;
    for (let x = 0; x < usedCols; x++) {
      const point = words[x * WORDS];
      if (point > 0xff || words[x * WORDS + 1] >= WIDE) return undefined;
      bytes[x] = point || 0x20;
    }
    return bytes.toString('latin1', 0, usedCols);
  }

  /** The same for a row with one UTF-16 unit for each cell, such as one with a box's edge. */
  private narrowText(): string | undefined {
    const { words, usedCols } = this;
    if (this.marks) return undefined;
    if (textUnits.length < usedCols) textUnits = new Uint16Array(usedCols);
    const units = textUnits;
    for (let x = 0; x < usedCols; x++) {
      const point = words[x * WORDS];
      if (point > 0xffff || words[x * WORDS + 1] >= WIDE) return undefined;
      units[x] = point || 0x20;
    }
    return Buffer.from(units.buffer, 0, 2 * usedCols).toString('utf16le');
  }
}

/** Returns where the next cell starts. */
export function putCell(words: Int32Array, at: number, point: number, flags: number, fg: number, bg: number): number {
  words[at] = point;
  words[at + 1] = flags;
  words[at + 2] = fg;
  words[at + 3] = bg;
  return at + WORDS;
}

function haveSameExtras(one: Extras | undefined, other: Extras | undefined): boolean {
  return one === other || (one?.link === other?.link && one?.underlineColor === other?.underlineColor);
}
