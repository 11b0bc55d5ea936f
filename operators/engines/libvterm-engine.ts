import { CELL, type Libvterm, VTerm } from '../../drivers/emulator/libvterm.js';
import { DIRECT, ENGINE_FLAGS, INDEXED } from '../escapes/pen.js';
import type { Position, Size } from '../screen/geometry.js';
import { KeptLine } from '../screen/kept-line.js';
import type { Row } from '../screen/row.js';
import type { Scrollback } from '../screen/scrollback.js';
import { FLAG, type PackedStyle, UNDERLINE_SHIFT } from '../screen/style.js';
import type { Engine } from './engine.js';
import { RowBuilder } from './row-builder.js';

/** `VTermAttr`. */
const PEN = { bold: 1, underline: 2, italic: 3, blink: 4, inverse: 5, hidden: 6, strike: 7, fg: 9, bg: 10 } as const;
/** libvterm takes these marks as two columns wide, and adds that to their base when it gets both at once. */
const WIDE_MARKS = /[\u302a-\u302f\u3099\u309a]/gu;
const RIGHT_HALF = -1;

export class LibvtermEngine implements Engine {
  readonly name = 'libvterm';
  private readonly vterm: VTerm;
  private builder: RowBuilder;
  private damage = { start: 0, end: Infinity };
  private leftmostDamage = 0;
  private glyphColumn = 0;
  /** libvterm has moved its wrap flags by the time that it hands over a row, so the top row's is kept here. */
  private topContinues = false;

  constructor(
    library: Libvterm,
    private size: Size,
    scrollback: Scrollback,
  ) {
    this.builder = new RowBuilder(size.cols);
    this.vterm = new VTerm(library, size.cols, size.rows, scrollback.limit > 0, {
      damaged: (startRow, endRow, startCol) => {
        this.damage.start = Math.min(this.damage.start, startRow);
        this.damage.end = Math.max(this.damage.end, endRow);
        this.leftmostDamage = Math.min(this.leftmostDamage, startCol);
      },
      scrolledOff: (cells) => {
        scrollback.push(new KeptLine(this.pack(cells), this.topContinues));
        this.topContinues = this.continues(0);
      },
    });
  }

  write(bytes: Uint8Array, lastGlyph?: number): void {
    this.vterm.write(bytes.subarray(0, lastGlyph));
    if (lastGlyph !== undefined) this.writeGlyph(bytes.subarray(lastGlyph));
  }

  combine(mark: string): void {
    const { x, y } = this.cursor();
    if (x !== this.glyphColumn) {
      this.writeGlyph(Buffer.from(mark));
      return;
    }
    // In the last column the cursor stays on the base, and libvterm would lose the mark. So both are drawn again.
    const cluster = this.row(y).textAt(x) + mark;
    const safe = cluster.search(WIDE_MARKS) < 0 ? cluster : cluster.normalize().replace(WIDE_MARKS, '');
    this.writeGlyph(Buffer.from(`\x1b[${x + 1}G${safe}`));
  }

  takeReplies(): Uint8Array {
    return this.vterm.takeOutput();
  }

  setSize(size: Size): void {
    this.vterm.setSize(size.cols, size.rows);
    this.size = size;
    this.builder = new RowBuilder(size.cols);
  }

  takeDamage(): { start: number; end: number } {
    this.vterm.flushDamage();
    const { damage } = this;
    this.damage = { start: Infinity, end: 0 };
    return damage;
  }

  row(y: number): Row {
    return this.pack(this.vterm.readCells(y, 0, this.size.cols));
  }

  continues(y: number): boolean {
    return this.vterm.isContinuation(y);
  }

  setContinues(y: number, continues: boolean): void {
    this.vterm.setContinuation(y, continues);
    if (y === 0) this.topContinues = continues;
  }

  cursor(): Position {
    return this.vterm.cursor();
  }

  pen(): PackedStyle {
    const read = (name: keyof typeof PEN): number => this.vterm.penAttribute(PEN[name]);
    let flags = read('underline') << UNDERLINE_SHIFT;
    for (const name of Object.keys(FLAG) as (keyof typeof FLAG)[]) if (read(name)) flags |= FLAG[name];
    return [flags, packColor(read('fg')), packColor(read('bg'))];
  }

  dispose(): void {
    this.vterm.free();
  }

  /** Writes one character, and learns from the damage in which column it landed. */
  private writeGlyph(bytes: Uint8Array): void {
    this.vterm.flushDamage();
    this.leftmostDamage = Infinity;
    this.vterm.write(bytes);
    this.vterm.flushDamage();
    this.glyphColumn = this.leftmostDamage;
  }

  private pack(cells: Int32Array): Row {
    const { builder } = this;
    const { cols } = this.size;
    for (let x = 0; x < cols; ) {
      const at = x * CELL.words;
      const point = cells[at];
      if (point === RIGHT_HALF) {
        // It has lost its left half, and its style is whatever the cell had before.
        x += builder.add(0, false, 0, 0, 0);
        continue;
      }
      if (point !== 0 && cells[at + 1] !== 0) builder.setMarks(x, marksOf(cells, at));
      const wide = (cells[at + CELL.width] & 0xff) === 2;
      const flags = cells[at + CELL.attrs] & ENGINE_FLAGS;
      x += builder.add(point, wide, flags, packColor(cells[at + CELL.fg]), packColor(cells[at + CELL.bg]));
    }
    return builder.finish();
  }
}

function marksOf(cells: Int32Array, at: number): string {
  let marks = '';
  for (let index = at + 1; index < at + CELL.maxChars && cells[index] !== 0; index++) {
    marks += String.fromCodePoint(cells[index]);
  }
  return marks;
}

/** `VTermColor` is a type byte, then an index or red, green and blue. */
function packColor(color: number): number {
  const isDefault = color & 0b110;
  if (isDefault) return 0;
  const first = (color >> 8) & 255;
  return color & 1 ? INDEXED | first : DIRECT | (first << 16) | ((color >> 8) & 0xff00) | (color >>> 24);
}
