import type { Writable } from 'node:stream';
import { TildeGuard } from './tilde-guard.js';

/** Small enough for a Ctrl-C not to wait long behind it, and for a WebSocket's message. */
const PIECE_BYTES = 16 * 1024;

/** Writes to a stream in order, and no faster than that takes it, so that what is left can still be discarded. */
export class StreamWriter {
  readonly tildes = new TildeGuard();
  /** Nothing is written before the far side has printed something, and so not before this is set. */
  stream: Writable | undefined;
  queuedBytes = 0;
  lastInputAt = 0;
  private queue: Uint8Array[] = [];
  private isWriting = false;
  private errands: Promise<unknown> | undefined;
  private ended = false;

  write(data: string | Uint8Array): void {
    if (this.ended) return;
    const bytes = this.tildes.protect(Buffer.from(data));
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) this.queue.push(bytes.subarray(at, at + PIECE_BYTES));
    this.queuedBytes += bytes.length;
    this.flush();
  }

  /** Runs `errand` after the earlier ones, and writes nothing until it has succeeded or failed. */
  waitFor(errand: () => unknown): void {
    const goOn = (): void => {
      if (this.errands === errands) this.errands = undefined;
      this.flush();
    };
    const errands = Promise.resolve(this.errands).then(errand).then(goOn, goOn);
    this.errands = errands;
  }

  discard(): void {
    this.queue = [];
    this.queuedBytes = 0;
  }

  end(): void {
    this.ended = true;
    this.discard();
  }

  private flush(): void {
    if (this.isWriting || this.errands || !this.stream || this.queue.length === 0) return;
    const piece = this.queue.shift() as Uint8Array;
    this.queuedBytes -= piece.length;
    this.lastInputAt = performance.now();
    this.isWriting = true;
    this.stream.write(piece, () => {
      this.isWriting = false;
      this.flush();
    });
  }
}
