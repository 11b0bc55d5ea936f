export type CommandInput = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** A command's standard input, taken piece by piece. What one command leaves unread can be put back for the next. */
export class InputSource implements AsyncIterable<Uint8Array> {
  private queue: Uint8Array[] = [];
  private iterator: AsyncIterator<string | Uint8Array> | undefined;
  private pulling: Promise<void> | undefined;
  private hasEnded = false;
  /** Whether a later command goes on where this one stops reading. */
  isShared = false;
  /** Told when the stream fails. That is not an end of input, so the reader must be stopped. */
  onError: (error: unknown) => void = () => {};

  constructor(private readonly input: CommandInput) {}

  /** Resolves with whether there is something to take, and with false at the end. */
  async ready(): Promise<boolean> {
    while (this.queue.length === 0 && !this.hasEnded) await this.pull();
    return this.queue.length > 0;
  }

  /** Reads to the end, and takes nothing. Resolves with false as soon as there is more than `limit`. */
  async readAhead(limit: number): Promise<boolean> {
    for (let bytes = 0, counted = 0; ; await this.pull()) {
      while (counted < this.queue.length) bytes += this.queue[counted++].length;
      if (bytes > limit || this.hasEnded) return bytes <= limit;
    }
  }

  /** What has been read, and not yet taken. */
  get waiting(): readonly Uint8Array[] {
    return this.queue;
  }

  take(maxBytes: number): Uint8Array {
    const first = this.queue.shift() ?? new Uint8Array();
    if (first.length > maxBytes) this.queue.unshift(first.subarray(maxBytes));
    return first.subarray(0, maxBytes);
  }

  putBack(chunks: readonly Uint8Array[]): void {
    this.queue.unshift(...chunks);
  }

  close(): void {
    this.queue = [];
    if (!this.hasEnded) Promise.resolve(this.iterator?.return?.()).catch(() => {});
    this.hasEnded = true;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    while (await this.ready()) yield this.take(Infinity);
  }

  /** After a failure it stays rejected. */
  private pull(): Promise<void> {
    this.pulling ??= this.next().then(
      () => {
        this.pulling = undefined;
      },
      (error) => {
        this.onError(error);
        throw error;
      },
    );
    return this.pulling;
  }

  private async next(): Promise<void> {
    const { input } = this;
    if (typeof input === 'string' || input instanceof Uint8Array) {
      this.add(input);
      this.hasEnded = true;
      return;
    }
    this.iterator ??= input[Symbol.asyncIterator]();
    const { done, value } = await this.iterator.next();
    if (done) this.hasEnded = true;
    else if (!this.hasEnded) this.add(value);
  }

  private add(chunk: string | Uint8Array): void {
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array))
      throw new TypeError(`stdin must give strings or bytes, but gave ${typeof chunk}.`);
    if (chunk.length > 0) this.queue.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
  }
}
