import { BEL, ESC, SHIFT_IN, SHIFT_OUT } from '../../bytes.js';
import type { Action, ActionHandler } from '../../escapes/actions.js';
import { ControlSequence } from '../../escapes/control-sequence.js';
import { Decoder } from '../../escapes/decoder.js';
import { PenChange } from '../../escapes/pen.js';

export const NOT_PLAIN = -1;

/** Below this length, a loop is faster than four native searches. */
const NATIVE_SEARCH_BYTES = 128;
const [EL, SGR] = [0x4b, 0x6d];
const STAYS_IN_ROW = new Set<Action['type']>(['erase-line', 'to-column', 'forward', 'back']);

/** terminfo's "attributes off" includes ESC ( B, which changes nothing while the character set is ASCII. */
function isAsciiAgain(action: Action): boolean {
  return action.type === 'designate-charset' && action.value === 0 && action.text === 'B';
}

/** Recognises plain output: text, line feeds, and sequences that change nothing but the pen and the cursor's row. */
export class PlainScanner implements ActionHandler {
  private readonly decoder = new Decoder(this);
  private isPlain = true;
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

  apply(action: Action): void {
    if (action.type === 'pen') this.change.add(action.change);
    else this.isPlain &&= STAYS_IN_ROW.has(action.type) || isAsciiAgain(action);
  }

  /**
   * Returns `NOT_PLAIN`, or the length of the bytes without a sequence that is cut off at their end. It only finds the
   * sequences: the decoder says what they are.
   */
  scan(bytes: Buffer): number {
    const { length } = bytes;
    const { sequence } = this;
    let at = 0;
    if (length >= NATIVE_SEARCH_BYTES && !bytes.includes(ESC)) {
      return bytes.includes(BEL) || bytes.includes(SHIFT_OUT) || bytes.includes(SHIFT_IN) ? NOT_PLAIN : length;
    }
    this.published = undefined;
    this.isPlain = true;
    const view = new DataView(bytes.buffer, bytes.byteOffset, length);
    while (at < length) {
      at = skipText(view, at, length);
      if (at === length) break;
      const byte = bytes[at++];
      if (byte === BEL || byte === SHIFT_OUT || byte === SHIFT_IN) return NOT_PLAIN;
      if (byte !== ESC) continue;

      const start = at - 1;
      if (at + 1 >= length) return at === length || bytes[at] === 0x5b || bytes[at] === 0x28 ? start : NOT_PLAIN;
      if (bytes[at] !== 0x5b) {
        this.decoder.escape(String.fromCharCode(bytes[at], bytes[at + 1]));
        if (this.isPlain) continue;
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
      // grep follows each colour with an erase, and it and ls give two codes at once, as in 01;31.
      if (end < length && bytes[end] === EL && code <= 2) {
        at = end + 1;
        continue;
      }
      if (end + 3 < length && bytes[end] === 0x3b && bytes[end + 3] === SGR && code < 30) {
        const tens = bytes[end + 1] - 0x30;
        const ones = bytes[end + 2] - 0x30;
        if (tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9) {
          this.change.applyCode(code);
          this.change.applyCode(tens * 10 + ones);
          at = end + 4;
          continue;
        }
      }
      sequence.begin();
      at = sequence.read(bytes, at + 1, length);
      if (!sequence.final) return at === length ? start : NOT_PLAIN;
      if (sequence.malformed) return NOT_PLAIN;
      this.decoder.csi(sequence);
      if (!this.isPlain) return NOT_PLAIN;
    }
    return length;
  }
}

/**
 * Tests four bytes at a time, and stops at the last three or at a control character with bit 1 set, other than LF. ESC,
 * BEL, SO and SI are such, and TAB and CR are not.
 */
function skipText(view: DataView, at: number, length: number): number {
  for (; at + 4 <= length; at += 4) {
    const word = view.getInt32(at, true);
    const zeroIfControl = (word & 0xe2e2e2e2) ^ 0x02020202;
    const zeroIfLineFeed = word ^ 0x0a0a0a0a;
    // Adding 0x7f to a byte's low seven bits sets its top bit, unless they are all zero.
    const controls = ~(((zeroIfControl & 0x7f7f7f7f) + 0x7f7f7f7f) | zeroIfControl);
    const stops = controls & ((zeroIfLineFeed & 0x7f7f7f7f) + 0x7f7f7f7f) & 0x80808080;
    if (stops !== 0) return at + ((31 - Math.clz32(stops & -stops)) >> 3);
  }
  return at;
}
