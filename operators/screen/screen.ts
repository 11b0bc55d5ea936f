import { DEFAULT_PALETTE, type Palette } from '../escapes/palette.js';
import type { Modes } from '../model/modes.js';
import { checkOptions } from '../options.js';
import { toGlobalPattern } from '../text/pattern.js';
import { type Capture, capture, encodeCapture } from './capture.js';
import type { Cursor } from './cursor.js';
import { findText, type TextMatch } from './find-text.js';
import type { Region } from './geometry.js';
import type { KeptLine } from './kept-line.js';
import type { Page } from './reflow.js';
import type { Cell } from './row.js';
import { type Strip, trimSpaces } from './strip.js';
import { type PackedStyle, type Style, unpackStyle } from './style.js';

export interface TextOptions {
  /** Makes one line of the rows that soft wraps join. */
  readonly joinWrapped?: boolean;
  /** Starts with the scrollback. */
  readonly scrollback?: boolean;
}

/** `builtin` is ptyrx's own model. */
export type ScreenEngine = 'builtin' | 'libvterm' | 'xterm';

/** @internal The cells of one moment. They do not depend on the emulator that made them. */
export interface Snapshot extends Page {
  readonly engine: ScreenEngine;
  /** The palette before the program changed it. Only the model has one. */
  readonly theme?: Palette;
  /** Only the model tells of these. */
  readonly layoutModes?: Readonly<Record<string, boolean>>;
  readonly pen: PackedStyle;
  /** Oldest first. */
  scrollback(): readonly KeptLine[];
  readonly scrollbackCapacity?: number;
}

/** What a terminal showed at one moment. It is immutable, and outlives its emulator. `x` and `y` count from 0. */
export class Screen {
  readonly cols: number;
  readonly rows: number;
  readonly engine: ScreenEngine;
  readonly cursor: Cursor;
  readonly modes: Modes;
  // These are not `private`, which would show them when a screen is logged or compared, and freeze the cache.
  readonly #snapshot: Snapshot;
  readonly #palette: Palette;
  #scrollback: readonly string[] | undefined;

  /** @internal */
  constructor(snapshot: Snapshot, modes: Modes, palette = DEFAULT_PALETTE) {
    const { cursorVisible: visible, cursorBlink: blink, cursorShape: shape } = modes;
    this.#snapshot = snapshot;
    this.#palette = palette;
    this.cols = snapshot.rows[0].cols;
    this.rows = snapshot.rows.length;
    this.engine = snapshot.engine;
    this.cursor = Object.freeze({ x: snapshot.cursor.x, y: snapshot.cursor.y, visible, blink, shape });
    this.modes = modes;
    Object.freeze(this);
  }

  get title(): string | undefined {
    return this.modes.title;
  }

  /** The colours that pictures use, with the changes that the program has made. */
  get palette(): Palette {
    return this.#palette;
  }

  /** @internal */
  get theme(): Palette {
    return this.#snapshot.theme ?? DEFAULT_PALETTE;
  }

  /** @internal */
  get layoutModes(): Readonly<Record<string, boolean>> {
    return this.#snapshot.layoutModes ?? {};
  }

  /** The style that the next character would get. */
  get pen(): Style {
    return unpackStyle(this.#snapshot.pen);
  }

  /** The rows that have scrolled off the top, oldest first, with their ends trimmed. */
  get scrollback(): readonly string[] {
    this.#scrollback ??= Object.freeze(this.#snapshot.scrollback().map((line) => trimSpaces(line.text())));
    return this.#scrollback;
  }

  /** @internal If it is, older rows may have been dropped. */
  get isScrollbackFull(): boolean {
    return this.#snapshot.scrollback().length >= (this.#snapshot.scrollbackCapacity ?? Infinity);
  }

  /** Every row, with its end trimmed, joined by line feeds. */
  text(options?: TextOptions): string {
    const { joinWrapped, scrollback } = checkOptions('screen.text()', options, ['joinWrapped', 'scrollback']);
    const { rows, continues } = this.#snapshot;
    const visible = rows.map(({ text }, y) => ({
      text,
      continues: continues[y] && !(y === 0 && this.modes.alternateScreen),
    }));
    const lines: string[] = [];
    const above = scrollback ? this.#snapshot.scrollback() : [];
    for (const row of [...above.map((line) => ({ text: line.text(), continues: line.continues })), ...visible]) {
      if (joinWrapped && row.continues && lines.length > 0) lines[lines.length - 1] += row.text;
      else lines.push(row.text);
    }
    return lines.map(trimSpaces).join('\n');
  }

  /** The text in a rectangle, which is cut to the screen. */
  textIn({ x, y, width, height }: Region): string {
    this.cell(x, y);
    const rows = this.#snapshot.rows.slice(y, y + Math.max(0, height));
    return rows.map((row) => trimSpaces(row.slice(x, Math.min(x + width, this.cols)))).join('\n');
  }

  cell(x: number, y: number): Cell {
    const cell = this.#snapshot.rows[y]?.cells[x];
    if (cell) return cell;
    throw new RangeError(`There is no cell (${x}, ${y}) on a ${this.cols}x${this.rows} screen. Both count from 0.`);
  }

  /** @internal A row gives the same list for as long as it is unchanged. */
  cellsOfRow(y: number): readonly Cell[] {
    return this.#snapshot.rows[y].cells;
  }

  /** Whether a soft wrap continues row `y` on the row below. */
  isWrapped(y: number): boolean {
    return this.#snapshot.continues[y + 1] ?? false;
  }

  /** The first match, in reading order. A match can cross a soft wrap. */
  find(target: string | RegExp, options?: Pick<TextOptions, 'scrollback'>): TextMatch | undefined {
    return this.findAll(target, checkOptions('screen.find()', options, ['scrollback']))[0];
  }

  /** A match in the scrollback has its styles too, and a negative `y`: -1 is the row above the screen. */
  findAll(target: string | RegExp, options?: Pick<TextOptions, 'scrollback'>): TextMatch[] {
    const { scrollback } = checkOptions('screen.findAll()', options, ['scrollback']);
    return findText(this.strips(scrollback), toGlobalPattern(target)).map(({ match }) => match);
  }

  /** @internal Gives one strip for each row. */
  strips(withScrollback = false): Strip[] {
    const above = withScrollback ? this.#snapshot.scrollback() : [];
    const rows = [...above.map((line) => line.row()), ...this.#snapshot.rows];
    const continues = [...above.map((line) => line.continues), ...this.#snapshot.continues];
    return rows.map((row, at) => ({
      row,
      y: at - above.length,
      start: 0,
      end: row.cols,
      joint: continues[at + 1] ? '' : '\n',
    }));
  }

  /** @internal The same screen, with a plain `character` in each of these cells. */
  covered(strips: readonly Strip[], character: string): Screen {
    const rows = this.#snapshot.rows.map((row, y) => {
      const own = strips.filter((strip) => strip.y === y);
      return own.length === 0
        ? row
        : row.covered((x) => own.some(({ start, end }) => x >= start && x < end), character);
    });
    return new Screen({ ...this.#snapshot, rows }, this.modes, this.#palette);
  }

  /** @internal */
  withoutCursor(): Screen {
    return new Screen(this.#snapshot, { ...this.modes, cursorVisible: false }, this.#palette);
  }

  /** @internal What a person sees who has scrolled back by so many rows. The alternate screen does not scroll. */
  scrolledBack(count = 0): Screen {
    if (count === 0 || this.modes.alternateScreen) return this;
    const above = this.#snapshot.scrollback().slice(-count);
    const kept = above.slice(0, this.rows).map((line) => line.row().withCols(this.cols));
    const rows = [...kept, ...this.#snapshot.rows].slice(0, this.rows);
    const continues = [...above.map((line) => line.continues), ...this.#snapshot.continues].slice(0, this.rows);
    const y = this.cursor.y + above.length;
    const cursor = { x: this.cursor.x, y: Math.min(y, this.rows - 1) };
    const modes = { ...this.modes, cursorVisible: this.cursor.visible && y < this.rows };
    return new Screen({ ...this.#snapshot, rows, continues, cursor }, modes, this.#palette);
  }

  /** Whether the two have the same cells, and the cursor in the same place. */
  looksLike(other: Screen): boolean {
    const theirs = other.#snapshot.rows;
    if (this.rows !== other.rows || this.cursor.x !== other.cursor.x || this.cursor.y !== other.cursor.y) return false;
    return this.#snapshot.rows.every((row, y) => row === theirs[y] || row.equals(theirs[y]));
  }

  /** The vtermdriver protocol's reply to `capture:all`. */
  toCapture(): Capture {
    return capture(this, this.#snapshot.rows);
  }

  /** @internal */
  encodeCapture(withState: boolean): Uint8Array[] {
    return encodeCapture(this, this.#snapshot.rows, withState);
  }

  toString(): string {
    return this.text();
  }
}
