// This module alone uses the private API of @xterm/headless, which is why its version is exact.
import type * as Headless from '@xterm/headless';
import { loadXterm } from '../../drivers/emulator/load-xterm.cjs';
import { loading } from '../../drivers/lazy.js';
import { DIRECT, INDEXED } from '../escapes/pen.js';
import type { Position, Size } from '../screen/geometry.js';
import { KeptLine } from '../screen/kept-line.js';
import type { Row } from '../screen/row.js';
import type { Scrollback } from '../screen/scrollback.js';
import { FLAG, type PackedStyle, UNDERLINE_SHIFT } from '../screen/style.js';
import type { Engine } from './engine.js';
import { RowBuilder } from './row-builder.js';

interface Attributes {
  readonly fg: number;
  readonly bg: number;
  getUnderlineStyle(): number;
}

interface XtermLine {
  isWrapped: boolean;
  /** Three words to a cell: content, foreground and background, each with flags in its high bits. */
  readonly _data: Uint32Array;
  readonly _combined: Record<number, string>;
  readonly _extendedAttrs: Record<number, { underlineStyle: number } | undefined>;
}

interface Core {
  readonly buffer: { x: number; y: number; scrollTop: number; lines: { get(y: number): XtermLine } };
  readonly buffers: { alt: { clear(): void }; normal: { tabs: Record<number, boolean> } };
  readonly coreService: { modes: { insertMode: boolean }; decPrivateModes: { wraparound: boolean } };
  readonly _bufferService: { scroll(...args: unknown[]): void };
  readonly _inputHandler: {
    parse(bytes: Uint8Array): void;
    print(codePoints: Uint32Array, start: number, end: number): void;
    readonly _curAttrData: Attributes;
    readonly _parser: { precedingJoinState: number };
  };
}

const CODE_POINT = 0x1fffff;
const COMBINED = 0x200000;
const WIDTH_SHIFT = 22;
const COLOR_MODE = 0x3000000;
const FG = { inverse: 1 << 26, bold: 1 << 27, underline: 1 << 28, blink: 1 << 29, hidden: 1 << 30, strike: 1 << 31 };
const BG = { italic: 1 << 26, extended: 1 << 28 };
/** The parser remembers the last character by its width, shifted so. Any escape sequence makes it forget. */
const JOIN_WIDTH_SHIFT = 1;

export class XtermEngine implements Engine {
  readonly name = 'xterm';
  private readonly xterm: Headless.Terminal;
  private readonly core: Core;
  private builder: RowBuilder;
  private replies = '';
  private changed = true;

  constructor(size: Size, scrollback: Scrollback) {
    const { Terminal, Unicode11Addon } = loading('@xterm/headless', loadXterm);
    this.xterm = new Terminal({ ...size, scrollback: 0, allowProposedApi: true, logLevel: 'off' });
    this.xterm.loadAddon(new Unicode11Addon());
    this.xterm.unicode.activeVersion = '11';
    this.xterm.onData((reply) => {
      this.replies += reply;
    });
    // xterm.js has no left and right margins, and would take the sequence that sets them for "save the cursor".
    this.xterm.parser.registerCsiHandler({ final: 's' }, () => true);
    this.core = (this.xterm as unknown as { _core: Core })._core;
    this.builder = new RowBuilder(size.cols);
    this.printAlikeInAnyChunking();
    if (scrollback.limit > 0) this.collectScrolledRows(scrollback);
  }

  write(bytes: Uint8Array): void {
    this.changed = true;
    this.core._inputHandler.parse(bytes);
  }

  combine(mark: string): void {
    const { x, y, lines } = this.core.buffer;
    const followsWide = x >= 2 && lines.get(y)._data[(x - 2) * 3] >> WIDTH_SHIFT === 2;
    this.core._inputHandler._parser.precedingJoinState = (followsWide ? 2 : 1) << JOIN_WIDTH_SHIFT;
    this.write(Buffer.from(mark));
  }

  takeReplies(): Uint8Array {
    const replies = new TextEncoder().encode(this.replies);
    this.replies = '';
    return replies;
  }

  setSize({ cols, rows }: Size): void {
    // xterm.js would keep the tab stops that are cut off, and count new ones from the last instead of from column 0.
    const { normal } = this.core.buffers;
    const stops = Array.from({ length: cols }, (_, x) => (x < this.xterm.cols ? normal.tabs[x] : x % 8 === 0));
    this.xterm.resize(cols, rows);
    normal.tabs = { ...stops };
    // An alternate screen that is not in use keeps its old height, and would scroll into the extra rows.
    this.core.buffers.alt.clear();
    this.builder = new RowBuilder(cols);
  }

  takeDamage(): { start: number; end: number } {
    const end = this.changed ? Infinity : 0;
    this.changed = false;
    return { start: 0, end };
  }

  row(y: number): Row {
    const { builder } = this;
    const { cols } = this.xterm;
    const { _data: data, _combined: combined, _extendedAttrs: extended } = this.core.buffer.lines.get(y);
    for (let x = 0; x < cols; ) {
      const content = data[x * 3];
      const fg = data[x * 3 + 1];
      const bg = data[x * 3 + 2];
      let point = content & CODE_POINT;
      if (content & COMBINED) {
        const [base, ...marks] = combined[x];
        point = base.codePointAt(0) as number;
        builder.setMarks(x, marks.join(''));
      }
      const underline = bg & BG.extended ? (extended[x]?.underlineStyle ?? 1) : 1;
      x += builder.add(point, content >> WIDTH_SHIFT === 2, packFlags(fg, bg, underline), packColor(fg), packColor(bg));
    }
    return builder.finish();
  }

  continues(y: number): boolean {
    return this.core.buffer.lines.get(y).isWrapped;
  }

  setContinues(y: number, continues: boolean): void {
    this.core.buffer.lines.get(y).isWrapped = continues;
  }

  cursor(): Position {
    // xterm.js shows a pending wrap as a column past the last.
    const { x, y } = this.core.buffer;
    return { x: Math.min(x, this.xterm.cols - 1), y };
  }

  pen(): PackedStyle {
    const pen = this.core._inputHandler._curAttrData;
    return [packFlags(pen.fg, pen.bg, pen.getUnderlineStyle()), packColor(pen.fg), packColor(pen.bg)];
  }

  dispose(): void {
    this.xterm.dispose();
  }

  /** Its own scrollback is mutable, and moves the saved cursor as it fills. So it has none, and rows are caught as they go. */
  private collectScrolledRows(scrollback: Scrollback): void {
    const service = this.core._bufferService;
    const scroll = service.scroll.bind(service);
    service.scroll = (...args) => {
      if (this.core.buffer.scrollTop === 0 && this.xterm.buffer.active.type === 'normal')
        scrollback.push(new KeptLine(this.row(0), this.continues(0)));
      scroll(...args);
    };
  }

  /** It tidies the halves of wide characters at both ends of a write, which shows when it inserts or does not wrap. */
  private printAlikeInAnyChunking(): void {
    const { _inputHandler: handler, coreService } = this.core;
    const print = handler.print.bind(handler);
    handler.print = (codePoints, start, end) => {
      if (coreService.decPrivateModes.wraparound && !coreService.modes.insertMode) print(codePoints, start, end);
      else for (let at = start; at < end; at++) print(codePoints, at, at + 1);
    };
  }
}

function packFlags(fg: number, bg: number, underline: number): number {
  if ((fg | bg) >>> 26 === 0) return 0;
  return (
    (fg & FG.bold ? FLAG.bold : 0) |
    (fg & FG.underline ? (underline >= 1 && underline <= 3 ? underline : 1) << UNDERLINE_SHIFT : 0) |
    (bg & BG.italic ? FLAG.italic : 0) |
    (fg & FG.blink ? FLAG.blink : 0) |
    (fg & FG.inverse ? FLAG.inverse : 0) |
    (fg & FG.hidden ? FLAG.hidden : 0) |
    (fg & FG.strike ? FLAG.strike : 0)
  );
}

function packColor(word: number): number {
  const mode = word & COLOR_MODE;
  if (mode === 0) return 0;
  return mode === COLOR_MODE ? DIRECT | (word & 0xffffff) : INDEXED | (word & 0xff);
}
