import { closeSync, constants, openSync, readSync, rmSync } from 'node:fs';
import type { OnReadOpts } from 'node:net';
import { attempt } from '../attempt.js';
import { makeFifo } from '../ffi/libc.js';
import { isLikeMacOS } from '../like-macos.js';
import { type DescriptorReader, handedOver, readPipe } from '../process/descriptor-streams.js';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const END_CHECK_MS = 1000;
/** As much as a pipe can be made to hold, so that one read empties it. */
const scratch = Buffer.allocUnsafeSlow(1024 * 1024);

/** A named pipe that carries one command's standard error. The bytes that `receive` gets are valid only during the call. */
export class OutputPipe {
  private readonly fd: number;
  /** Without a writer, the pipe would be at its end before the shell has opened it. */
  private readonly keeper: number;
  private readonly reader: DescriptorReader;

  constructor(
    readonly path: string,
    private receive: ((bytes: Uint8Array) => void) | undefined,
  ) {
    makeFifo(path);
    this.fd = openSync(path, O_RDONLY | O_NONBLOCK);
    try {
      this.keeper = openSync(path, O_WRONLY | O_NONBLOCK);
    } catch (error) {
      closeSync(this.fd);
      throw error;
    }
    this.fd = handedOver(this.fd);
    // With `onread` the socket buffers nothing, so `close()` cannot overtake it.
    const onread: OnReadOpts = { buffer: scratch, callback: (length) => this.pass(length) };
    this.reader = readPipe(this.fd, onread);
  }

  /** A job that the command has left behind may go on writing. That is read and dropped, or SIGPIPE would end the job. */
  close(): void {
    if (!this.reader.destroyed) this.pass(attempt(() => readSync(this.fd, scratch)) ?? 0);
    this.receive = undefined;
    this.reader.unref();
    closeSync(this.keeper);
    attempt(() => rmSync(this.path));
    if (isLikeMacOS) this.closeAtEnd();
  }

  /** kqueue does not tell when a named pipe's last writer has gone. Only a read does. */
  private closeAtEnd(): void {
    if (this.reader.destroyed) return;
    if (attempt(() => readSync(this.fd, scratch)) === 0) this.reader.destroy();
    else setTimeout(() => this.closeAtEnd(), END_CHECK_MS).unref();
  }

  private pass(length: number): true {
    if (length > 0) this.receive?.(scratch.subarray(0, length));
    return true;
  }
}
