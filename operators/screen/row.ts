import { type Extras, type PackedStyle, STYLE_FLAGS, type Style, unpackStyle } from './style.js';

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
export const WIDE = 1 << 8;
export const COVERED = 1 << 9;

/** Below this no character is wide. libvterm still calls one wide when it was drawn over half of a wide one. */
const FIRST_WIDE_CODE_POINT = 0x1100;

/** An immutable row of cells in a compact form, decoded when it is first read. */
export class Row {
  private decodedCells: readonly Cell[] | undefined;
  private decodedText: string | undefined;

  constructor(
    readonly words: Int32Array,
    /** What follows the first code point of a cluster, by column. */
    private readonly marks?: readonly string[],
    private readonly extras?: readonly (Extras | undefined)[],
  ) {}

  get cols(): number {
    return this.words.length / WORDS;
  }

  get cells(): readonly Cell[] {
    this.decodedCells ??= Array.from({ length: this.cols }, (_, x) => this.cellAt(x));
    return this.decodedCells;
  }

  /** The text up to the last cell that is not cleared. */
  get text(): string {
    this.decodedText ??= this.slice(0, this.usedCols);
    return this.decodedText;
  }

  get usedCols(): number {
    let end = this.cols;
    while (end > 0 && this.isCleared(end - 1)) end--;
    return end;
  }

  /** The text of the columns from `start` up to `end`, in which each character keeps its column. */
  slice(start: number, end: number): string {
    const { words, marks } = this;
    const points: number[] = [];
    for (let x = start; x < end; x++) {
      const flags = words[x * WORDS + 1];
      if (flags & COVERED) continue;
      const point = words[x * WORDS] || 0x20;
      points.push(point);
      if (marks?.[x]) for (const mark of marks[x]) points.push(mark.codePointAt(0) as number);
      if (flags & WIDE && point < FIRST_WIDE_CODE_POINT && !marks?.[x]) points.push(0x20);
    }
    return String.fromCodePoint(...points);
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

  /** A number where that is enough. */
  clusterAt(x: number): number | string {
    return this.marks?.[x] ? this.textAt(x) : this.words[x * WORDS];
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
    return [this.words[at + 1] & STYLE_FLAGS, this.words[at + 2], this.words[at + 3], this.extras?.[x]];
  }

  equals({ words, marks, extras }: Row): boolean {
    if (words.length !== this.words.length || String(marks) !== String(this.marks)) return false;
    for (let index = 0; index < words.length; index++) if (words[index] !== this.words[index]) return false;
    if (!extras && !this.extras) return true;
    for (let x = 0; x < this.cols; x++) if (describe(extras?.[x]) !== describe(this.extras?.[x])) return false;
    return true;
  }

  /** A row that no longer depends on the builder's memory. */
  copy(): Row {
    return new Row(this.words.slice(), this.marks, this.extras);
  }
}

function describe(extras: Extras | undefined): string {
  const { dim = false, underline, underlineColor = 0, link, isProtected = false } = extras ?? {};
  return `${dim} ${underline} ${underlineColor} ${isProtected} ${link}`;
}

/** Packs an engine's cells from left to right, into a whole row: every wide cell is followed by one covered cell. */
export class RowBuilder {
  private readonly words: Int32Array;
  private marks: string[] | undefined;
  private at = 0;

  constructor(cols: number) {
    this.words = new Int32Array(cols * WORDS);
  }

  /** Returns the number of columns taken. */
  add(codePoint: number, wide: boolean, flags: number, fg: number, bg: number): number {
    const twoColumns = wide && this.at + 2 * WORDS <= this.words.length;
    this.put(codePoint, twoColumns ? flags | WIDE : flags, fg, bg);
    if (twoColumns) this.put(0, flags | COVERED, fg, bg);
    return twoColumns ? 2 : 1;
  }

  setMarks(x: number, marks: string): void {
    this.marks ??= [];
    this.marks[x] = marks;
  }

  /** The result shares the builder's memory, so it is valid until the next `add`. */
  finish(): Row {
    const row = new Row(this.words, this.marks);
    this.marks = undefined;
    this.at = 0;
    return row;
  }

  private put(codePoint: number, flags: number, fg: number, bg: number): void {
    const { words, at } = this;
    words[at] = codePoint;
    words[at + 1] = flags;
    words[at + 2] = fg;
    words[at + 3] = bg;
    this.at = at + WORDS;
  }
}
