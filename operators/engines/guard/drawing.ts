const NOTHING: Buffer = Buffer.alloc(0);

/** Collects the bytes for the engine. Most input passes unchanged, and then it is never copied. */
export class Drawing {
  private source = NOTHING;
  private keptStart = 0;
  private keptEnd = 0;
  private copied = NOTHING;
  private copiedLength = 0;

  get length(): number {
    return this.copiedLength + this.keptEnd - this.keptStart;
  }

  /** Sets the chunk that `keep` refers to. The drawing must be empty. */
  readFrom(source: Buffer): void {
    this.source = source;
  }

  keep(start: number, end: number): void {
    if (start !== this.keptEnd) {
      this.copyKept();
      this.keptStart = start;
    }
    this.keptEnd = end;
  }

  add(text: string): void {
    if (text === '') return;
    this.copyKept();
    this.reserve(text.length * 3);
    this.copiedLength += this.copied.write(text, this.copiedLength);
  }

  /** Empties the drawing. The result is never written to again. */
  take(): Buffer {
    if (this.copiedLength > 0) this.copyKept();
    const { copied, copiedLength, keptStart, keptEnd } = this;
    this.keptStart = keptEnd;
    if (copiedLength === 0) return this.source.subarray(keptStart, keptEnd);
    this.copied = copied.subarray(copiedLength);
    this.copiedLength = 0;
    return copied.subarray(0, copiedLength);
  }

  private copyKept(): void {
    const { source, keptStart, keptEnd } = this;
    if (keptStart === keptEnd) return;
    this.reserve(keptEnd - keptStart);
    const { copied } = this;
    let to = this.copiedLength;
    for (let from = keptStart; from < keptEnd; from++) copied[to++] = source[from];
    this.copiedLength = to;
    this.keptStart = keptEnd;
  }

  private reserve(bytes: number): void {
    if (this.copiedLength + bytes <= this.copied.length) return;
    const larger = Buffer.allocUnsafe(Math.max(2048, 2 * (this.copiedLength + bytes)));
    this.copied.copy(larger, 0, 0, this.copiedLength);
    this.copied = larger;
  }
}
