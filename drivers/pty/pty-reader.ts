import { readSync } from 'node:fs';
import type { OnReadOpts } from 'node:net';
import { Observable, Subject } from 'rxjs';
import { attempt } from '../attempt.js';
import { type DescriptorReader, readTerminal } from '../process/descriptor-streams.js';

const SLAB_BYTES = 64 * 1024;
const MIN_READ_BYTES = 4096;
/** Several times what the kernel can hold, yet finite when the program never stops printing. */
const DRAIN_BYTES = 256 * 1024;
const MAX_BACKLOG_BYTES = 1024 * 1024;

/** Reads a pty's master, which it owns. What nobody can take yet waits in a backlog, and behind that the program waits. */
export class PtyReader {
  readonly data$: Observable<Uint8Array>;
  private readonly chunks = new Subject<Uint8Array>();
  private readonly stream: DescriptorReader;
  private slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
  private readonly backlog: Uint8Array[] = [];
  private backlogBytes = 0;
  private paused = false;
  private delivering = false;
  private onDelivered: (() => void) | undefined;
  private isClosing = false;
  private ended = false;

  constructor(private readonly master: number) {
    // With `onread` the stream buffers nothing, so `drain()` cannot overtake it, and chunks need no copy.
    const onread: OnReadOpts = {
      buffer: () => this.slab,
      callback: (length) => {
        this.accept(length);
        this.deliver();
        return true;
      },
    };
    // The master cannot fail while we hold the slave; the program's exit is what ends the data.
    this.stream = readTerminal(master, onread);
    this.data$ = new Observable((subscriber) => {
      subscriber.add(this.chunks.subscribe(subscriber));
      // Deferred, so that all who subscribe in the same turn get the backlog.
      const catchUp = (): void => queueMicrotask(() => this.deliver());
      catchUp();
      return catchUp;
    });
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.deliver();
  }

  /** On macOS a session's leader cannot exit until its output is read. So past a full backlog, it is now dropped. */
  readOnRegardless(): void {
    this.isClosing = true;
    this.setPaused(false);
  }

  /** Emits, before it returns, all that the program has written so far. */
  drain(): void {
    if (this.ended || this.delivering) return;
    for (let total = 0; total < DRAIN_BYTES; ) {
      // libuv reads into the slab that it was last given, so this read needs a buffer of its own.
      const length = attempt(() => readSync(this.master, drainBuffer));
      if (!length) break;
      this.enqueue(Buffer.from(drainBuffer.subarray(0, length)));
      total += length;
    }
    this.deliver();
  }

  /** Reads the rest, then closes both ends. Resolves once the subscribers, if there are any, have had it all. */
  end(closeSlave: () => void): Promise<void> {
    this.drain();
    closeSlave();
    this.ended = true;
    this.stream.destroy();
    return new Promise((resolve) => {
      this.onDelivered = resolve;
      this.deliver();
    });
  }

  private accept(length: number): void {
    this.enqueue(this.slab.subarray(0, length));
    const rest = this.slab.subarray(length);
    this.slab = rest.length < MIN_READ_BYTES ? Buffer.allocUnsafeSlow(SLAB_BYTES) : rest;
  }

  private enqueue(chunk: Uint8Array): void {
    if (this.isClosing && !this.chunks.observed && this.backlogBytes >= MAX_BACKLOG_BYTES) return;
    this.backlog.push(chunk);
    this.backlogBytes += chunk.length;
  }

  private deliver(): void {
    if (this.delivering) return;
    this.delivering = true;
    let count = 0;
    while (count < this.backlog.length && !this.paused && this.chunks.observed) {
      const chunk = this.backlog[count++];
      this.backlogBytes -= chunk.length;
      this.chunks.next(chunk);
    }
    this.backlog.splice(0, count);
    this.delivering = false;

    if (this.ended) {
      if (this.backlog.length === 0) this.chunks.complete();
      if (!this.chunks.observed) this.onDelivered?.();
    } else if (!this.isClosing && (this.paused || this.backlogBytes >= MAX_BACKLOG_BYTES)) {
      this.stream.pause();
    } else if (this.stream.isPaused()) {
      this.stream.resume();
    }
  }
}

const drainBuffer = Buffer.allocUnsafeSlow(SLAB_BYTES);
