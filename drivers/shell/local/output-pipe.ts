import { closeSync, constants, openSync, readSync, rmSync } from 'node:fs';
import type { OnReadOpts } from 'node:net';
import { attempt } from '../../attempt.js';
import { makeFifo } from '../../ffi/libc.js';
import { isLikeMacOS } from '../../like-macos.js';
import { type DescriptorReader, handedOver, readPipe } from '../../process/descriptor-streams.js';
import type { PipedOutput } from '../transport.js';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const END_CHECK_MS = 1000;
/** As much as a pipe can be made to hold, so that one read empties it. */
const scratch = Buffer.allocUnsafeSlow(1024 * 1024);

/** A named pipe that carries the output or the errors of one command. It is not read until `start()`. */
export class OutputPipe {
  private readonly fd: number;
  /** Without a writer, the pipe would be at its end before the shell has opened it. */
  private readonly spareWriter: number;
  private readonly reader: DescriptorReader;
  private holds = 1;
  private isClosed = false;

  constructor(
    readonly path: string,
    private readonly receive: (output: PipedOutput) => void,
  ) {
    makeFifo(path);
    this.fd = openSync(path, O_RDONLY | O_NONBLOCK);
    try {
      this.spareWriter = openSync(path, O_WRONLY | O_NONBLOCK);
    } catch (error) {
      closeSync(this.fd);
      throw error;
    }
    this.fd = handedOver(this.fd);
    // With `onread` the socket buffers nothing, so `drain()` cannot overtake it.
    const onread: OnReadOpts = { buffer: scratch, callback: (length) => this.pass(length) };
    this.reader = readPipe(this.fd, onread);
    this.reader.pause();
  }

  start(): void {
    this.endHold();
  }

  /** Call the function that it returns once. */
  hold(): () => void {
    this.holds++;
    this.reader.pause();
    return () => this.endHold();
  }

  /** Receives, before it returns, what the pipe holds now, unless it is held. */
  drain(): void {
    if (this.holds === 0) this.read();
  }

  /** A job that the command has left behind may go on writing. That is still read, or SIGPIPE would end the job. */
  close(): void {
    if (this.isClosed) return;
    this.read();
    this.isClosed = true;
    this.reader.resume();
    this.reader.unref();
    closeSync(this.spareWriter);
    attempt(() => rmSync(this.path));
    if (isLikeMacOS) this.closeAtEnd();
  }

  private endHold(): void {
    if (--this.holds === 0) this.reader.resume();
  }

  /** Gives 0 at the end, and nothing if the pipe is only empty. */
  private read(): number | undefined {
    const length = this.reader.destroyed ? 0 : attempt(() => readSync(this.fd, scratch));
    this.pass(length ?? 0);
    return length;
  }

  /** kqueue does not tell when a named pipe's last writer has gone. Only a read does. */
  private closeAtEnd(): void {
    if (this.read() === 0) this.reader.destroy();
    else setTimeout(() => this.closeAtEnd(), END_CHECK_MS).unref();
  }

  private pass(length: number): true {
    if (length > 0) this.receive({ bytes: Buffer.from(scratch.subarray(0, length)), isLate: this.isClosed });
    return true;
  }
}
