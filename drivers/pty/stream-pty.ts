import type { Duplex } from 'node:stream';
import { Observable, Subject } from 'rxjs';
import { attempt } from '../attempt.js';
import type { Size } from '../size.js';
import { KeyPacer } from './key-pacer.js';
import { PacedPty } from './paced-pty.js';
import type { ShellProgram } from './program.js';
import type { PtyExit } from './pty-process.js';
import { StreamWriter } from './stream-writer.js';

/** A pty somewhere else, as an SDK gives it. */
export interface FarPty {
  /** Its output and input, as bytes or text. ptyrx destroys it when it is done. */
  readonly stream: Duplex;
  /** It is also called with 0 rows, for a moment, before an interrupt. It may give a promise. */
  resize(cols: number, rows: number): unknown;
}

/** A stream has no exit code, so its end is like that of an ssh that has lost its connection. */
const LOST: PtyExit = { exitCode: 255, signal: undefined };
const WRONG_SHAPE = 'The function in via must give { stream, resize }: a Duplex of node:stream, and a function.';

/** Drives a far pty as `PtyProcess` does one of ours. A failure ends it, and is its last line, as with a program. */
export class StreamPty extends PacedPty implements ShellProgram {
  readonly pid = Number.NaN;
  readonly data$: Observable<Uint8Array>;
  readonly exited: Promise<PtyExit>;
  private readonly chunks = new Subject<Uint8Array>();
  private readonly writer = new StreamWriter();
  protected readonly input = new KeyPacer(this.writer);
  private readonly holds = new Set<symbol>();
  private readonly opening: Promise<void>;
  private far: FarPty | undefined;
  private isDelivering = false;
  /** Set once the stream has ended, to what is printed after its last byte. */
  private lastWords: string | undefined;
  private isClosed = false;
  private onExit = (): void => {};

  constructor(
    open: () => FarPty | PromiseLike<FarPty>,
    public size: Size,
  ) {
    super();
    this.data$ = new Observable((subscriber) => {
      subscriber.add(this.chunks.subscribe(subscriber));
      // Deferred, so that all who subscribe in the same turn get what is waiting.
      queueMicrotask(() => this.drain());
    });
    this.exited = new Promise((resolve) => {
      this.onExit = () => resolve(LOST);
    });
    this.opening = (async () => this.attach(await open()))().catch((error) => this.end(error));
  }

  get lastInputAt(): number {
    return this.writer.lastInputAt;
  }

  /** Later input waits for it, since an SDK may send a size by another way than the stream. */
  tellSize({ cols, rows }: Size): void {
    this.writer.waitFor(() => this.opening.then(() => this.isClosed || this.far?.resize(cols, rows)));
  }

  hold(): () => void {
    const hold = Symbol();
    this.holds.add(hold);
    return () => this.holds.delete(hold) && this.drain();
  }

  /** What nobody can take yet stays in the stream, whose own limit then holds the far side back. */
  drain(): void {
    if (this.isDelivering || this.isClosed) return;
    const stream = this.far?.stream;
    this.isDelivering = true;
    let chunk: string | Uint8Array | null | undefined;
    while (this.holds.size === 0 && this.chunks.observed) {
      chunk = stream?.read() ?? null;
      if (chunk === null) break;
      this.chunks.next(
        typeof chunk === 'string' ? Buffer.from(chunk, stream?.readableEncoding ?? 'utf8') : (chunk as Uint8Array),
      );
    }
    this.isDelivering = false;
    if (chunk !== null || this.lastWords === undefined) return;
    if (this.lastWords) this.chunks.next(Buffer.from(this.lastWords));
    void this.close();
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.input.end();
    attempt(() => this.far?.stream.destroy());
    this.chunks.complete();
    this.onExit();
  }

  private attach(far: FarPty): void {
    const stream = far?.stream;
    if (typeof stream?.read !== 'function' || typeof stream.write !== 'function') throw new TypeError(WRONG_SHAPE);
    this.far = far;
    stream.on('error', (error) => this.end(error));
    for (const event of ['end', 'close']) stream.on(event, () => this.end());
    if (typeof far.resize !== 'function') throw new TypeError(WRONG_SHAPE);
    if (this.isClosed || stream.destroyed) stream.destroy();
    if (stream.destroyed) this.end(stream.errored ?? undefined);
    stream.on('readable', () => this.drain());
    this.writer.stream = stream;
  }

  private end(error?: unknown): void {
    const cause = error instanceof Error ? error.message || String(error) : error;
    this.lastWords ??= error === undefined ? '' : `\r\nThe connection failed: ${cause}\r\n`;
    this.drain();
  }
}
