import { CR, ESC, isContinuationByte, LF } from '../bytes.js';
import { ControlSequence } from '../escapes/control-sequence.js';
import { INDEXED, PenChange } from '../escapes/pen.js';
import type { TokenShortcut } from '../escapes/tokenizer.js';
import type { Model } from './model.js';

const [CSI, DESIGNATE_G0, ASCII_SET] = [0x5b, 0x28, 0x42];
const [CUU, CUF, CHA, CUP, EL, VPA, SGR] = [0x41, 0x43, 0x47, 0x48, 0x4b, 0x64, 0x6d];
/** Room for three parameters of three digits. */
const SHORT_SEQUENCE_BYTES = 14;

/**
 * One loop for what most output is made of: text, box drawing, colours, cursor moves, erase in line, CR and LF. It
 * calls the model directly, and leaves all else to the decoder, to which a property test holds it equal.
 */
export class Shortcut implements TokenShortcut {
  private readonly sequence = new ControlSequence();
  private readonly change = new PenChange();

  constructor(private readonly model: Model) {}

  take(bytes: Buffer, at: number): number {
    const { model } = this;
    const { printer, cursor } = model;
    const { length } = bytes;
    while (at < length) {
      const byte = bytes[at];
      let end = at + 1;
      if (byte >= 0x20 && byte < 0x7f) {
        end = printer.textFrom(bytes, at);
      } else if (byte === ESC) {
        if (at + SHORT_SEQUENCE_BYTES < length && bytes[at + 1] === CSI) end = this.takeShortSequence(bytes, at);
        else end = at + 2 < length ? this.takeSequence(bytes, at) : at;
        if (end === at) break;
      } else if (byte === CR) {
        printer.endCluster();
        cursor.returnCarriage();
      } else if (byte === LF) {
        model.feedLine();
      } else if (byte > 0xe0 && byte < 0xed && at + 2 < length) {
        const second = bytes[at + 1];
        const third = bytes[at + 2];
        if (!isContinuationByte(second) || !isContinuationByte(third)) break;
        end = at + 3;
        while (end + 2 < length && bytes[end + 2] === third && bytes[end + 1] === second && bytes[end] === byte)
          end += 3;
        printer.characters(((byte & 0x0f) << 12) | ((second & 0x3f) << 6) | (third & 0x3f), (end - at) / 3);
      } else break;
      at = end;
    }
    return at;
  }

  /** As `takeSequence`. The commonest sequences have up to three small parameters, which need no array. */
  private takeShortSequence(bytes: Buffer, start: number): number {
    let at = start + 2;
    let count = 1;
    let thirdLast = 0;
    let secondLast = 0;
    let last = 0;
    let byte = bytes[at++];
    for (; byte <= 0x3b && at < start + SHORT_SEQUENCE_BYTES; byte = bytes[at++]) {
      if (byte >= 0x30 && byte <= 0x39 && last < 100) last = last * 10 + byte - 0x30;
      else if (byte === 0x3b) {
        thirdLast = secondLast;
        secondLast = last;
        last = 0;
        count++;
      } else break;
    }
    const { model } = this;
    const { printer, cursor, pen } = model;
    if (byte === SGR && count <= 2 && secondLast < 38) {
      printer.keepPen();
      if (count === 2) pen.applyCode(secondLast);
      pen.applyCode(last);
    } else if (byte === SGR && count === 3 && thirdLast === 38 && secondLast === 5) {
      printer.keepPen();
      pen.fg = INDEXED | (last & 255);
    } else if (byte === CUP && count <= 2) {
      if (count === 1) cursor.moveTo((last || 1) - 1, 0);
      else cursor.moveTo((secondLast || 1) - 1, (last || 1) - 1);
      printer.endCluster();
    } else if (byte === EL && count === 1 && last <= 2) model.eraseInLine(last as 0 | 1 | 2, false);
    else return this.takeSequence(bytes, start);
    return at;
  }

  /** Returns `start` if it has left the sequence alone. */
  private takeSequence(bytes: Buffer, start: number): number {
    const { model, sequence, change } = this;
    const { printer, cursor } = model;
    if (bytes[start + 1] !== CSI) {
      if (bytes[start + 1] !== DESIGNATE_G0 || bytes[start + 2] !== ASCII_SET || !printer.charsets.isDefault)
        return start;
      printer.endCluster();
      return start + 3;
    }
    // A private marker is the first byte, so such a sequence need not be read twice.
    if (bytes[start + 2] >= 0x3c && bytes[start + 2] <= 0x3f) return start;
    sequence.begin();
    const end = sequence.read(bytes, start + 2, bytes.length);
    const { final } = sequence;
    if (sequence.malformed || sequence.intermediate !== 0) return start;
    if (final === SGR) {
      change.clear();
      change.apply(sequence);
      model.changePen(change);
      return end;
    }
    if (final === EL && sequence.values[0] <= 2) {
      model.eraseInLine(sequence.get(0, 0) as 0 | 1 | 2, false);
      return end;
    }
    const first = sequence.get(0, 1);
    if (final === CUP) cursor.moveTo(first - 1, sequence.get(1, 1) - 1);
    else if (final === CUF) cursor.moveForward(first);
    else if (final === CUU) cursor.moveUp(first);
    else if (final === CHA) cursor.moveTo(cursor.row, first - 1);
    else if (final === VPA) cursor.moveTo(first - 1, cursor.column);
    else return start;
    printer.endCluster();
    return end;
  }
}
