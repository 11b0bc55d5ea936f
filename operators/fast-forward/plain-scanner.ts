import { BEL, ESC, SHIFT_IN, SHIFT_OUT } from '../bytes.js';
import { ControlSequence } from '../escapes/control-sequence.js';
import { PenChange } from '../escapes/pen.js';

export const NOT_PLAIN = -1;

/** Below this length, a loop is faster than four native searches. */
const NATIVE_SEARCH_BYTES = 128;
const SGR = 0x6d;
/** Erase in line, and the moves along it. */
const STAYS_IN_ROW = new Set([...'KGCD'].map((final) => final.charCodeAt(0)));

/** Recognises plain output: text, line feeds, and sequences that change nothing but the pen and the cursor's row. */
export class PlainScanner {
  private readonly sequence = new ControlSequence();
  private readonly change = new PenChange();
  private published: PenChange | undefined;

  /** The net pen change of all that has been scanned since `restart()`. */
  get pen(): PenChange {
    this.published ??= this.change.copy();
    return this.published;
  }

  restart(): void {
    this.change.clear();
    this.published = undefined;
  }

  /** Returns `NOT_PLAIN`, or the length of the bytes without a sequence that is cut off at their end. */
  scan(bytes: Buffer): number {
    const { length } = bytes;
    const { sequence } = this;
    let at = 0;
    if (length >= NATIVE_SEARCH_BYTES && !bytes.includes(ESC)) {
      return bytes.includes(BEL) || bytes.includes(SHIFT_OUT) || bytes.includes(SHIFT_IN) ? NOT_PLAIN : length;
    }
    this.published = undefined;
    while (at < length) {
      const byte = bytes[at++];
      if (byte > ESC) continue;
      if (byte === BEL || byte === SHIFT_OUT || byte === SHIFT_IN) return NOT_PLAIN;
      if (byte !== ESC) continue;

      const start = at - 1;
      if (at + 1 >= length) return at === length || bytes[at] === 0x5b || bytes[at] === 0x28 ? start : NOT_PLAIN;
      if (bytes[at] !== 0x5b) {
        // terminfo's "attributes off" includes ESC ( B, which changes nothing while the character set is ASCII.
        if (bytes[at] === 0x28 && bytes[at + 1] === 0x42) continue;
        return NOT_PLAIN;
      }
      // Most sequences in a log are one short SGR code, and this is several times faster than the general way.
      let code = 0;
      let end = at + 1;
      while (end < length && end < at + 4 && bytes[end] >= 0x30 && bytes[end] <= 0x39)
        code = code * 10 + bytes[end++] - 0x30;
      if (end < length && bytes[end] === SGR) {
        this.change.applyCode(code);
        at = end + 1;
        continue;
      }
      sequence.begin();
      at = sequence.read(bytes, at + 1, length);
      if (!sequence.final) return at === length ? start : NOT_PLAIN;
      if (sequence.prefix || sequence.intermediate || sequence.malformed) return NOT_PLAIN;
      if (sequence.final === SGR) {
        this.change.apply(sequence);
      } else if (!STAYS_IN_ROW.has(sequence.final)) {
        return NOT_PLAIN;
      }
    }
    return length;
  }
}
