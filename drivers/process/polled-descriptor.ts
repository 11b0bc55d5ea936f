// Bun's sockets cannot take over a pty or a named pipe, so there we ask the descriptor, less often the longer it is idle.
import { closeSync, readSync, writeSync } from 'node:fs';
import type { OnReadOpts } from 'node:net';
import { errnoOf } from '../errors.js';

const MAX_IDLE_MS = 16;
const READS_PER_TURN = 64;

/** Reads a non-blocking descriptor, which it owns, as a socket with `onread` does. */
export class PolledReader {
  destroyed = false;
  private paused = false;
  private keepsAlive = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly fd: number,
    private readonly onread: OnReadOpts,
  ) {
    this.schedule(1);
  }

  isPaused(): boolean {
    return this.paused;
  }

  pause(): void {
    this.paused = true;
    clearTimeout(this.timer);
  }

  resume(): void {
    this.paused = false;
    this.schedule(1);
  }

  unref(): void {
    this.keepsAlive = false;
    this.timer?.unref();
  }

  destroy(): void {
    if (this.destroyed) return;
    this.destroyed = true;
    clearTimeout(this.timer);
    closeSync(this.fd);
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    if (this.paused || this.destroyed) return;
    this.timer = setTimeout(() => this.poll(delayMs), delayMs);
    if (!this.keepsAlive) this.timer.unref();
  }

  private poll(idleMs: number): void {
    let reads = 0;
    while (reads < READS_PER_TURN && !this.paused && !this.destroyed && this.readOnce()) reads++;
    this.schedule(reads > 0 ? 1 : Math.min(idleMs * 1.25, MAX_IDLE_MS));
  }

  private readOnce(): boolean {
    const buffer = typeof this.onread.buffer === 'function' ? this.onread.buffer() : this.onread.buffer;
    let length = 0;
    try {
      length = readSync(this.fd, buffer);
    } catch (error) {
      if (errnoOf(error) === 'EAGAIN') return false;
    }
    if (length === 0) this.destroy();
    else if (!this.onread.callback(length, buffer)) this.pause();
    return length > 0;
  }
}

/** Writes to a non-blocking descriptor, which it owns. A write must have finished before the next one starts. */
export class PolledWriter {
  private destroyed = false;

  constructor(private readonly fd: number) {}

  write(bytes: Uint8Array, done: (error?: unknown) => void, idleMs = 1): void {
    let written = 0;
    try {
      written = this.destroyed ? bytes.length : writeSync(this.fd, bytes);
    } catch (error) {
      if (errnoOf(error) !== 'EAGAIN') written = bytes.length;
    }
    const delayMs = written > 0 ? 1 : Math.min(idleMs * 1.25, MAX_IDLE_MS);
    if (written === bytes.length) setImmediate(done);
    else setTimeout(() => this.write(bytes.subarray(written), done, delayMs), delayMs);
  }

  destroy(): void {
    if (!this.destroyed) closeSync(this.fd);
    this.destroyed = true;
  }
}
