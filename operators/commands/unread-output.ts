import { asBuffer, LF, wholeCharactersLength } from '../bytes.js';
import { decode, OutputBuffer } from './output-buffer.js';

/** The output that a reader has not taken yet. Nothing is taken twice. */
export class UnreadOutput {
  hasLine = false;
  private buffer: OutputBuffer;

  /** A reader that falls more than `limit` bytes behind gets the two ends, and a line that says what is missing. */
  constructor(limit: number) {
    this.buffer = new OutputBuffer(limit);
  }

  get length(): number {
    return this.buffer.length;
  }

  set limit(limit: number) {
    this.buffer.limit = limit;
  }

  append(bytes: Uint8Array): void {
    this.buffer.append(bytes);
    this.hasLine ||= asBuffer(bytes).includes(LF);
  }

  takeLines(): string {
    return this.hasLine ? decode(this.take((last) => last.lastIndexOf(LF) + 1)) : '';
  }

  /** All but a character that is still cut off. */
  takeCharacters(): string {
    return decode(this.take(wholeCharactersLength));
  }

  takeAll(): string {
    return decode(this.take((last) => last.length));
  }

  /** All, as the chunks of each part. */
  peekChunks(): Uint8Array[][] {
    return this.buffer.chunksOfParts();
  }

  clear(): void {
    this.buffer = new OutputBuffer(this.buffer.limit);
    this.hasLine = false;
  }

  private take(lengthToTake: (last: Buffer) => number): Buffer[] {
    const parts = this.buffer.partsWithNotice();
    const last = parts.pop() as Buffer;
    const length = lengthToTake(last);
    this.clear();
    if (length < last.length) this.append(Buffer.from(last.subarray(length)));
    return [...parts, last.subarray(0, length)];
  }
}
