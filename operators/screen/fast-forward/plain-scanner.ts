import { BEL, ESC, SHIFT_IN, SHIFT_OUT } from '../../bytes.js';
import type { Action, ActionHandler } from '../../escapes/actions.js';
import { ControlSequence } from '../../escapes/control-sequence.js';
import { Decoder } from '../../escapes/decoder.js';
import { PenChange } from '../../escapes/pen.js';

export const NOT_PLAIN = -1;

/** Below this length, a loop is faster than four native searches. */
const NATIVE_SEARCH_BYTES = 128;
const SGR = 0x6d;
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
    while (at < length) {
      const byte = bytes[at++];
      if (byte > ESC) continue;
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
