import { closeSync, constants, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import type { OnReadOpts } from 'node:net';
import { attempt } from '../attempt.js';
import { isReadable, makeFifo } from '../ffi/libc.js';
import { isLikeMacOS } from '../like-macos.js';
import { type DescriptorReader, handedOver, readPipe } from './descriptor-streams.js';

const MAX_RETRY_MS = 50;
const REST_MS = 25;
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** Open at both ends, so that opening never blocks, and the other side sees an end only when we have gone. */
function create(path: string): number {
  makeFifo(path);
  try {
    return openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  } catch (error) {
    // With no descriptor to list it, the folder can only be removed if it is empty.
    unlinkSync(path);
    throw error;
  }
}

function readAvailable(fd: number): number {
  return isReadable(fd) ? (attempt(() => readSync(fd, scratch)) ?? 0) : 0;
}

/** A named pipe to another process. What it has not read yet is in our memory or the kernel's, never on a disk. */
export class OutgoingFifo {
  private readonly fd: number;
  private timer: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.fd = create(path);
  }

  /** Takes back whatever was left unread, so that the reader starts at this message. */
  replace(message: string): void {
    clearTimeout(this.timer);
    while (readAvailable(this.fd) > 0);
    this.write(Buffer.from(message), 1);
  }

  close(): void {
    clearTimeout(this.timer);
    closeSync(this.fd);
  }

  private write(bytes: Buffer, retryMs: number): void {
    const written = attempt(() => writeSync(this.fd, bytes)) ?? 0;
    if (written === bytes.length) return;
    const delay = written > 0 ? 1 : Math.min(retryMs * 1.5, MAX_RETRY_MS);
    this.timer = setTimeout(() => this.write(bytes.subarray(written), delay), delay);
  }
}

/** A named pipe from another process. The bytes that `receive` gets are valid only during the call. */
export class IncomingFifo {
  private readonly fd: number;
  private readonly socket: DescriptorReader;
  /** The writer has filled the pipe during a rest, and so has had to wait for us. */
  private hasFilled = false;

  constructor(
    path: string,
    private readonly receive: (bytes: Buffer) => void,
  ) {
    this.fd = handedOver(create(path));
    // With `onread` the socket buffers nothing, so `drain()` cannot overtake it.
    const onread: OnReadOpts = {
      buffer: scratch,
      callback: (length) => {
        receive(scratch.subarray(0, length));
        this.hasFilled ||= length > scratch.length / 2;
        // A named pipe holds only 8 KB there, so the shell would have to wait for us.
        if (isLikeMacOS || this.hasFilled) return true;
        // A shell writes line by line, and waking for each line would slow both sides down.
        setTimeout(() => this.socket.resume(), REST_MS).unref();
        return false;
      },
    };
    this.socket = readPipe(this.fd, onread);
  }

  /** Receives, before it returns, what the pipe holds now. */
  drain(): void {
    if (!this.socket.destroyed) this.receive(scratch.subarray(0, readAvailable(this.fd)));
  }

  close(): void {
    this.socket.destroy();
  }
}
