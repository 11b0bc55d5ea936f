import { asBuffer, isContinuationByte, wholeCharactersLength } from '../bytes.js';

const DEFAULT_MAX_OUTPUT_BYTES = 128 * 1024 * 1024;

/** A JavaScript string cannot be much longer. */
const LARGEST_LIMIT = 500 * 1024 * 1024;
const END_BYTES = 4 * 1024 * 1024;
const SMALL_CHUNK_BYTES = 512;
const SMALL_CHUNKS_TO_MERGE = 256;
/** Below this, decoding at once costs less than keeping the chunks does. */
const EAGER_BYTES = 16 * 1024;

export function checkedOutputLimit(maxOutputBytes = DEFAULT_MAX_OUTPUT_BYTES): number {
  if (typeof maxOutputBytes === 'number' && maxOutputBytes >= 0)
    return Math.min(Math.floor(maxOutputBytes), LARGEST_LIMIT);
  throw new RangeError(`maxOutputBytes must be a number, 0 or more, but got ${maxOutputBytes}.`);
}

/** Output, kept as the chunks that it came in. Past its limit it keeps only the first and last 4 MiB at most. */
export class OutputBuffer {
  /** All the bytes that were appended, the omitted ones included. */
  length = 0;
  private head: Buffer | undefined;
  private chunks: Uint8Array[] = [];
  private chunkBytes = 0;
  private smallChunks = 0;

  constructor(public limit: number) {}

  get omittedBytes(): number {
    if (!this.head) return 0;
    const [head, tail] = this.parts();
    return this.length - head.length - (tail?.length ?? 0);
  }

  append(bytes: Uint8Array): void {
    this.length += bytes.length;
    this.chunkBytes += bytes.length;
    this.chunks.push(bytes);
    this.smallChunks = bytes.length < SMALL_CHUNK_BYTES ? this.smallChunks + 1 : 0;
    if (this.smallChunks === SMALL_CHUNKS_TO_MERGE) {
      this.chunks.push(Buffer.concat(this.chunks.splice(-SMALL_CHUNKS_TO_MERGE)));
      this.smallChunks = 0;
    }
    if (!this.head && this.length > this.limit) {
      const first = Buffer.concat(this.chunks, this.endBytes);
      this.head = first.subarray(0, wholeCharactersLength(first));
    }
    if (this.head && this.chunkBytes > 2 * this.endBytes) this.dropOldChunks();
  }

  /** What is kept: everything, or the head and the tail, both cut between characters. */
  parts(): [whole: Buffer] | [head: Buffer, tail: Buffer] {
    const joined = this.chunks.length === 1 ? asBuffer(this.chunks[0]) : Buffer.concat(this.chunks, this.chunkBytes);
    this.chunks = [joined];
    this.smallChunks = 0;
    if (!this.head) return [joined];
    let start = Math.max(0, joined.length - this.endBytes);
    for (let skipped = 0; skipped < 3 && isContinuationByte(joined[start]); skipped++) start++;
    return [this.head, joined.subarray(start)];
  }

  /** The same bytes as `partsWithNotice()`, each part in the chunks that it has now. It copies nothing within the limit. */
  chunksOfParts(): Uint8Array[][] {
    return this.head ? this.partsWithNotice().map((part) => [part]) : [[...this.chunks]];
  }

  /** The parts, with a line between them that says how much is missing. */
  partsWithNotice(): Buffer[] {
    const [head, tail] = this.parts();
    return tail ? [head, Buffer.from(`\r\n[${this.omittedBytes} bytes omitted]\r\n`), tail] : [head];
  }

  /**
   * Gives `target` a property that is computed from this output. For a large one that waits until it is first read,
   * so nobody pays for a string that they never look at.
   */
  defineOn<Target extends object, Key extends string>(
    target: Target,
    key: Key,
    compute: () => string,
  ): Target & Record<Key, string> {
    if (this.length <= EAGER_BYTES) return Object.assign(target, { [key]: compute() } as Record<Key, string>);
    let value: string | undefined;
    const get = (): string => {
      value ??= compute();
      return value;
    };
    return Object.defineProperty(target, key, { get, enumerable: true, configurable: true }) as Target &
      Record<Key, string>;
  }

  private get endBytes(): number {
    return Math.min(END_BYTES, Math.floor(this.limit / 2));
  }

  private dropOldChunks(): void {
    let count = 0;
    while (count < this.chunks.length && this.chunkBytes - this.chunks[count].length >= this.endBytes) {
      this.chunkBytes -= this.chunks[count++].length;
    }
    this.chunks.splice(0, count);
    this.smallChunks = Math.min(this.smallChunks, this.chunks.length);
  }
}

export function decode(parts: readonly Buffer[]): string {
  return parts.map((part) => part.toString()).join('');
}
