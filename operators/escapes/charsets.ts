/** DEC Special Graphics, from the backtick on, with libvterm's choice of characters. */
const LINE_DRAWING = '◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│⩽⩾π≠£·';

/** The character sets G0 to G3 of ISO 2022. They are applied here, as libvterm's result depends on the chunking. */
export class Charsets {
  /** Whether ASCII stands for itself. */
  isPlain = true;
  private sets = ['B', 'B', 'B', 'B'];
  private active = 0;
  private once: number | undefined;

  /** Whether `ESC ( B` would change nothing, too. */
  get isDefault(): boolean {
    return this.isPlain && this.sets[0] === 'B';
  }

  designate(set: number, name: string): void {
    if (name === '0' || name === 'A' || name === 'B') this.sets[set] = name;
    this.update();
  }

  shift(set: number, isOnce: boolean): void {
    if (isOnce) this.once = set;
    else this.active = set;
    this.update();
  }

  translate(byte: number): number {
    const set = this.sets[this.once ?? this.active];
    this.once = undefined;
    this.update();
    if (set === '0' && byte >= 0x60) return LINE_DRAWING.charCodeAt(byte - 0x60);
    return set === 'A' && byte === 0x23 ? 0xa3 : byte;
  }

  copy(): Charsets {
    const copy = new Charsets();
    copy.sets = this.sets.slice();
    copy.active = this.active;
    copy.update();
    return copy;
  }

  private update(): void {
    this.isPlain = this.once === undefined && this.sets[this.active] === 'B';
  }
}
