import { UNKNOWN_WAIT } from '../process/tty-readers.js';
import { EnterPause } from './enter-pause.js';
import { EscapePause } from './escape-pause.js';
import { interestOfForeground, waitOfRecipient } from './foreground.js';
import type { PtyDevice } from './pty-device.js';
import type { PtyWriter } from './pty-writer.js';
import type { StreamWriter } from './stream-writer.js';

const PATIENCE_MS = 1000;
/** For a key that raises a signal, since a busy program is what that is for. */
const SIGNAL_PATIENCE_MS = 100;
const MAX_RETRY_MS = 10;
/** A program that has just read a key is mostly ready for the next within this time, long before a timer can fire. */
const EAGER_MS = 0.4;
/** Ctrl-C, Ctrl-Z and Ctrl-\. */
const SIGNAL_KEYS = [0x03, 0x1a, 0x1c];
const ESC = 0x1b;

/**
 * A function is called when the key's turn has come, since its bytes can depend on what the program has done by then.
 * If it `standsAlone` and gives a lone ESC, the next key is held until the program has taken that for the Escape key.
 * If `mayPassForPaste` says so of its bytes, they are held until the program would not take them for part of a paste.
 */
export type PacedKey = string | Uint8Array | ((() => string | Uint8Array) & KeyTraits);

export interface KeyTraits {
  readonly standsAlone?: boolean;
  /** The least time between the key before and this one. */
  readonly delayMs?: number;
  readonly mayPassForPaste?: (bytes: string) => boolean;
}

interface Piece {
  readonly data: PacedKey;
  readonly isKey: boolean;
  readonly done?: () => void;
}

/**
 * Holds each key back until the program waits for one. A person's keys reach a program one to a read, and many
 * programs, such as Ink's, take a whole read for one key. Other input only keeps its place among the keys.
 */
export class KeyPacer {
  private queue: Piece[] = [];
  private cancelRetry: (() => void) | undefined;
  private waitingSince: number | undefined;
  /** Patience has run out, and the program has not been seen to wait since. It may be one that polls. */
  private hasGivenUp = false;
  /** While the last input was a press of Escape. */
  private escapePause: EscapePause | undefined;
  private readonly enterPause = new EnterPause();
  private ended = false;
  private replies = 0;

  /** Without `near`, the program is behind a stream, where it cannot be seen and no key is a signal yet. */
  constructor(
    readonly writer: PtyWriter | StreamWriter,
    private readonly near?: { readonly device: PtyDevice; leader(): number },
  ) {}

  /** A key that is not encoded yet counts as one byte. */
  get queuedBytes(): number {
    return this.queue.reduce(
      (sum, { data }) => sum + (typeof data === 'function' ? 1 : Buffer.byteLength(data)),
      this.writer.queuedBytes,
    );
  }

  write(data: string | Uint8Array): void {
    if (this.queue.length === 0) this.pass(data);
    else this.queue.push({ data: Buffer.from(data), isKey: false });
  }

  /** Goes ahead of all that is held. The writer finishes what it has begun, so no key or paste is split. */
  writeReply(reply: Uint8Array): void {
    this.replies++;
    this.writer.write(reply);
  }

  /** Resolves when the last key has been passed on, or dropped. */
  writeKeys(keys: readonly PacedKey[]): Promise<void> {
    if (this.ended) return Promise.resolve();
    return new Promise((done) => {
      for (const data of keys) this.queue.push({ data, isKey: true });
      this.queue.push({ data: '', isKey: false, done });
      if (!this.cancelRetry) this.flush();
    });
  }

  discard(): void {
    for (const { done } of this.queue) done?.();
    this.queue = [];
    this.waitingSince = undefined;
    this.hasGivenUp = false;
    this.escapePause = undefined;
    this.cancelRetry?.();
    this.cancelRetry = undefined;
    this.writer.discard();
  }

  end(): void {
    this.ended = true;
    this.discard();
    this.writer.end();
  }

  private flush(): void {
    this.cancelRetry = undefined;
    while (this.queue.length > 0) {
      const [piece] = this.queue;
      const isReady = !piece.isKey || this.isReadyForKey();
      const { replies } = this;
      const bytes = Buffer.from(typeof piece.data === 'function' ? piece.data() : piece.data);
      // That call may have read output, and with it the end of the command that these keys were for.
      if (this.queue[0] !== piece) continue;
      const waited = performance.now() - (this.waitingSince ?? 0);
      // Or it has read a query. Then the program was waiting for the reply, and not for this key.
      const isDue = isReady && (this.replies === replies || waited > PATIENCE_MS) && !this.isTooSoon(piece.data, bytes);
      const isDelayed = typeof piece.data === 'function' && waited < (piece.data.delayMs ?? 0);
      if (isDelayed || (!isDue && bytes.length > 0 && !(waited > SIGNAL_PATIENCE_MS && this.raisesSignal(bytes)))) {
        this.cancelRetry ??= this.retry(waited);
        return;
      }
      this.waitingSince = undefined;
      this.queue.shift();
      this.pass(bytes);
      if (typeof piece.data === 'function' && piece.data.standsAlone && bytes.length === 1 && bytes[0] === ESC)
        this.escapePause = new EscapePause(performance.now());
      piece.done?.();
    }
  }

  private retry(waitedMs: number): () => void {
    if (waitedMs < EAGER_MS) {
      const immediate = setImmediate(() => this.flush());
      return () => clearImmediate(immediate);
    }
    const timer = setTimeout(() => this.flush(), Math.min(waitedMs / 4, MAX_RETRY_MS));
    return () => clearTimeout(timer);
  }

  private pass(data: string | Uint8Array): void {
    if (data.length > 0) {
      this.escapePause = undefined;
      this.enterPause.noteInput(performance.now());
    }
    this.writer.write(data);
  }

  private isReadyForKey(): boolean {
    this.waitingSince ??= performance.now();
    const { near } = this;
    const isWaiting =
      this.writer.queuedBytes === 0 && (!near || interestOfForeground(near.device, near.leader()) !== 'none');
    this.hasGivenUp = !isWaiting && (this.hasGivenUp || performance.now() - this.waitingSince > PATIENCE_MS);
    if (isWaiting || this.hasGivenUp) return this.hasSettledEscape();
    this.escapePause?.noteBusy(performance.now());
    this.enterPause.noteBusy();
    return false;
  }

  private hasSettledEscape(): boolean {
    const { near, escapePause } = this;
    return (
      escapePause?.isOver(near ? waitOfRecipient(near.device, near.leader()) : UNKNOWN_WAIT, performance.now()) ?? true
    );
  }

  /** A REPL's line editor leaves Ctrl+C to the tty, and does not time keys. An input box takes all keys for itself. */
  private isTooSoon(key: PacedKey, bytes: Buffer): boolean {
    if (typeof key !== 'function' || !key.mayPassForPaste?.(String(bytes))) return false;
    return !this.near?.device.settings.has('signals') && !this.enterPause.isOver(performance.now());
  }

  private raisesSignal(key: Uint8Array): boolean {
    return key.length === 1 && SIGNAL_KEYS.includes(key[0]) && this.near?.device.settings.has('signals') === true;
  }
}
