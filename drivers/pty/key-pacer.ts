import { interestOfForeground } from './foreground.js';
import type { PtyDevice } from './pty-device.js';
import type { PtyWriter } from './pty-writer.js';

const PATIENCE_MS = 1000;
const MAX_RETRY_MS = 10;
/** Ctrl-C, Ctrl-Z and Ctrl-\. */
const SIGNAL_KEYS = [0x03, 0x1a, 0x1c];

interface Piece {
  readonly bytes: Uint8Array;
  readonly isKey: boolean;
  readonly done?: () => void;
}

/**
 * Holds each key back until the program waits for one. A person's keys reach a program one to a read, and many
 * programs, such as Ink's, take a whole read for one key. Other input keeps its place among the keys, and waits for nothing else.
 */
export class KeyPacer {
  private queue: Piece[] = [];
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  /** Patience has run out, and the program has not been seen to wait since. It may be one that polls. */
  private hasGivenUp = false;
  private ended = false;
  queuedBytes = 0;

  constructor(
    private readonly device: PtyDevice,
    private readonly writer: PtyWriter,
    private readonly leader: () => number,
  ) {}

  write(data: string | Uint8Array): void {
    if (this.queue.length === 0) this.writer.write(data);
    else this.enqueue({ bytes: Buffer.from(data), isKey: false });
  }

  /** Resolves when the last key has been passed on, or dropped. */
  writeKeys(keys: readonly (string | Uint8Array)[]): Promise<void> {
    if (this.ended) return Promise.resolve();
    return new Promise((done) => {
      for (const key of keys) this.enqueue({ bytes: Buffer.from(key), isKey: key.length > 0 });
      this.enqueue({ bytes: new Uint8Array(), isKey: false, done });
      if (!this.timer) this.flush();
    });
  }

  discard(): void {
    for (const { done } of this.queue) done?.();
    this.queue = [];
    this.queuedBytes = 0;
    this.waitingSince = undefined;
    this.hasGivenUp = false;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writer.discard();
  }

  end(): void {
    this.ended = true;
    this.discard();
    this.writer.end();
  }

  private enqueue(piece: Piece): void {
    this.queue.push(piece);
    this.queuedBytes += piece.bytes.length;
  }

  private flush(): void {
    this.timer = undefined;
    while (this.queue.length > 0) {
      const { bytes, isKey, done } = this.queue[0];
      if (isKey && !this.isTurnOf(bytes)) {
        const waited = performance.now() - (this.waitingSince as number);
        this.timer = setTimeout(() => this.flush(), Math.min(waited / 4, MAX_RETRY_MS));
        return;
      }
      this.waitingSince = undefined;
      this.queue.shift();
      this.queuedBytes -= bytes.length;
      this.writer.write(bytes);
      done?.();
    }
  }

  private isTurnOf(key: Uint8Array): boolean {
    this.waitingSince ??= performance.now();
    // The kernel acts on these, and a busy program is what they are for.
    if (key.length === 1 && SIGNAL_KEYS.includes(key[0]) && this.device.settings.has('signals')) return true;
    const isWaiting = this.writer.queuedBytes === 0 && interestOfForeground(this.device, this.leader()) !== 'none';
    this.hasGivenUp = !isWaiting && (this.hasGivenUp || performance.now() - this.waitingSince > PATIENCE_MS);
    return isWaiting || this.hasGivenUp;
  }
}
