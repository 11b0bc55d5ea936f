import { SHIFT_IN, SHIFT_OUT } from '../bytes.js';

/** DEC Special Graphics, from the backtick on, with libvterm's choice of characters. */
const LINE_DRAWING = '◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│⩽⩾π≠£·';
const SHIFTS: Partial<Record<string, number>> = { n: 2, o: 3 };
const SINGLE_SHIFTS: Partial<Record<string, number>> = { N: 2, O: 3 };

/** The character sets G0 to G3 of ISO 2022. They are applied here, as libvterm's result depends on the chunking. */
export class Charsets {
  /** Whether ASCII stands for itself. */
  isPlain = true;
  private readonly sets = ['B', 'B', 'B', 'B'];
  private active = 0;
  private once: number | undefined;

  /** Whether `ESC ( B` would change nothing, too. */
  get isDefault(): boolean {
    return this.isPlain && this.sets[0] === 'B';
  }

  control(byte: number): void {
    if (byte === SHIFT_OUT || byte === SHIFT_IN) this.active = byte === SHIFT_OUT ? 1 : 0;
    this.update();
  }

  escape(name: string): void {
    const slot = '()*+'.indexOf(name[0]);
    if (slot >= 0 && ['0', 'A', 'B'].includes(name.slice(1))) this.sets[slot] = name[1];
    this.active = SHIFTS[name] ?? this.active;
    this.once = SINGLE_SHIFTS[name] ?? this.once;
    this.update();
  }

  translate(byte: number): number {
    const set = this.sets[this.once ?? this.active];
    this.once = undefined;
    this.update();
    if (set === '0' && byte >= 0x60) return LINE_DRAWING.charCodeAt(byte - 0x60);
    return set === 'A' && byte === 0x23 ? 0xa3 : byte;
  }

  private update(): void {
    this.isPlain = this.once === undefined && this.sets[this.active] === 'B';
  }
}
