import { closeSync, constants, openSync, readSync, rmSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { attempt } from '../../attempt.js';
import { makeFifo } from '../../ffi/libc.js';
import { type DescriptorWriter, handedOver, writePipe } from '../../process/descriptor-streams.js';
import type { InputSource } from '../input-source.js';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const PIECE_BYTES = 256 * 1024;
const MAX_KNOCK_MS = 50;

/** A named pipe that carries one command's standard input, as fast as it is read. */
export class StdinPipe {
  /** Keeps what is in the pipe while the shell has not opened it. */
  private readonly spareReader: number;
  private readonly writer: DescriptorWriter;
  private timer: NodeJS.Timeout | undefined;
  private isWriting = false;
  private isClosed = false;

  constructor(
    readonly path: string,
    private readonly source: InputSource,
  ) {
    makeFifo(path);
    this.spareReader = openSync(path, O_RDONLY | O_NONBLOCK);
    try {
      this.writer = writePipe(handedOver(openSync(path, O_WRONLY | O_NONBLOCK)));
    } catch (error) {
      closeSync(this.spareReader);
      throw error;
    }
  }

  start(): void {
    // The source reports its own failure. The pipe then stays open, so that a part is not taken for the whole.
    this.pump().catch(() => {});
  }

  /** Puts back what was not read. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    const unread = this.takeBack();
    while (this.isWriting) {
      await setImmediate();
      unread.push(...this.takeBack());
    }
    this.source.putBack(unread);
    this.writer.destroy();
    closeSync(this.spareReader);
    attempt(() => rmSync(this.path));
  }

  private async pump(): Promise<void> {
    while (!this.isClosed && (await this.source.ready()) && !this.isClosed) {
      this.isWriting = true;
      await new Promise((resolve) => this.writer.write(this.source.take(PIECE_BYTES), resolve));
      this.isWriting = false;
    }
    if (this.isClosed) return;
    this.writer.destroy();
    this.knock(1);
  }

  /** Opening a named pipe waits for a writer. The shell may come after we have gone, and so may `cat /dev/stdin`. */
  private knock(delayMs: number): void {
    attempt(() => closeSync(openSync(this.path, O_WRONLY | O_NONBLOCK)));
    this.timer = setTimeout(() => this.knock(Math.min(delayMs * 1.5, MAX_KNOCK_MS)), delayMs);
  }

  private takeBack(): Uint8Array[] {
    const chunks: Uint8Array[] = [];
    for (;;) {
      const buffer = Buffer.allocUnsafe(PIECE_BYTES);
      const length = attempt(() => readSync(this.spareReader, buffer));
      if (!length) return chunks;
      chunks.push(buffer.subarray(0, length));
    }
  }
}
