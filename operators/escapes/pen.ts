import type { ControlSequence } from './control-sequence.js';

// An SGR code sets one slot of the pen, whatever was there before. So any number of them fold into one code a slot.
const RESET = 0;
const UNDERLINE = 3;
const FOREGROUND = 8;
const BACKGROUND = 9;
const SLOTS = 10;
const CURLY = 1 << 16;
const INDEXED = 1 << 24;
const DIRECT = 2 << 24;
/** libvterm has room for no more, and writes past its array. */
const MAX_SAFE_PARAMETERS = 16;

const SLOT_OF_CODE = new Uint8Array(108);
[
  [1, 22],
  [3, 23],
  [4, 21, 24],
  [5, 25],
  [7, 27],
  [8, 28],
  [9, 29],
].forEach((codes, index) => {
  for (const code of codes) SLOT_OF_CODE[code] = index + 1;
});
SLOT_OF_CODE.fill(FOREGROUND, 30, 40).fill(FOREGROUND, 90, 98).fill(BACKGROUND, 40, 50).fill(BACKGROUND, 100, 108);

/** The net effect of a series of SGR sequences on the attributes that a `Screen` has. Others, such as dim, are dropped. */
export class PenChange {
  /** A code is 0 for a slot that is left as it was. */
  constructor(private readonly codes: number[] = new Array(SLOTS).fill(0)) {}

  clear(): void {
    for (let slot = 0; slot < SLOTS; slot++) this.codes[slot] = 0;
  }

  copy(): PenChange {
    return new PenChange(this.codes.slice());
  }

  /** Applies a code that stands alone. Returns whether both engines may be given it. */
  applyCode(code: number): boolean {
    if (code <= 0) {
      this.clear();
      this.codes[RESET] = 1;
      return true;
    }
    const slot = code < SLOT_OF_CODE.length && code !== 38 && code !== 48 ? SLOT_OF_CODE[code] : 0;
    if (slot) this.codes[slot] = code;
    // Dim is common, and harmless: neither engine's result is read.
    return slot !== 0 || code === 2;
  }

  /** Returns whether both engines would understand the sequence as it stands. */
  apply(sequence: ControlSequence): boolean {
    const { count, values, hasSubParameters } = sequence;
    let understood = !hasSubParameters && count <= MAX_SAFE_PARAMETERS;
    for (let index = 0; index < count; ) {
      const code = values[index++];
      let subs = 0;
      while (hasSubParameters && index + subs < count && sequence.isSub[index + subs]) subs++;
      if (code === 38 || code === 48 || code === 58) {
        const length = subs || (sequence.get(index, 0) === 2 ? 4 : 2);
        const color = index + length <= count ? readColor(sequence, index, length) : 0;
        if (color && code !== 58) this.codes[SLOT_OF_CODE[code]] = color;
        else understood = false;
        for (let at = index; at < index + length; at++) if (values[at] < 0 || values[at] > 255) understood = false;
        subs = length;
      } else if (code === 4 && subs > 0) {
        this.codes[UNDERLINE] = [24, 4, 21, CURLY][sequence.get(index, 0)] ?? 4;
      } else if (!this.applyCode(code)) {
        understood = false;
      }
      index += subs;
    }
    return understood;
  }

  /** Sequences, each safe for both engines, that have the same effect. */
  toString(): string {
    const parameters = this.codes.map(spell);
    return [parameters.slice(0, FOREGROUND), parameters.slice(FOREGROUND)]
      .map((part) => part.filter(Boolean).join(';'))
      .map((part) => part && `\x1b[${part}m`)
      .join('');
  }
}

/** `5;INDEX`, `2;R;G;B`, or `2:SPACE:R:G:B` as ITU T.416 has it. Anything else gives 0. */
function readColor(sequence: ControlSequence, index: number, length: number): number {
  const kind = sequence.get(index, 0);
  if (kind === 5 && length >= 2) return INDEXED | (sequence.get(index + 1, 0) & 255);
  if (kind !== 2 || length < 4) return 0;
  const red = index + (length === 4 ? 1 : 2);
  let color = 0;
  for (let at = red; at < red + 3; at++) color = (color << 8) | (sequence.get(at, 0) & 255);
  return DIRECT | color;
}

function spell(code: number, slot: number): string {
  if (code === 0) return '';
  if (slot === RESET) return '0';
  const introducer = slot === FOREGROUND ? 38 : 48;
  if (code & DIRECT) return `${introducer};2;${(code >> 16) & 255};${(code >> 8) & 255};${code & 255}`;
  if (code & INDEXED) return `${introducer};5;${code & 255}`;
  return code === CURLY ? '4:3' : String(code);
}
