// Each of these takes over a non-blocking descriptor. A failure ends the stream quietly: its other side has gone.
import { closeSync } from 'node:fs';
import { type OnReadOpts, Socket, type SocketConstructorOpts } from 'node:net';
import { ReadStream } from 'node:tty';
import { isMainThread } from 'node:worker_threads';
import { duplicate } from '../ffi/libc.js';
import { PolledReader, PolledWriter } from './polled-descriptor.js';

export type DescriptorReader = Pick<PolledReader, 'destroyed' | 'isPaused' | 'pause' | 'resume' | 'unref' | 'destroy'>;

export interface DescriptorWriter {
  write(bytes: Uint8Array, done: (error?: unknown) => void): void;
  destroy(): void;
}

const MUST_POLL = process.versions.bun !== undefined;

/** For a descriptor from `openSync` that a stream will take over. A worker would close its number again at its end. */
export function handedOver(fd: number): number {
  if (isMainThread || MUST_POLL) return fd;
  try {
    return duplicate(fd);
  } finally {
    closeSync(fd);
  }
}

export function readTerminal(fd: number, onread: OnReadOpts): DescriptorReader {
  if (MUST_POLL) return new PolledReader(fd, onread);
  // macOS revokes our slave when the program exits. The master then reads an end, and must stay open all the same.
  return quiet(new ReadStream(fd, { onread, allowHalfOpen: true } as SocketConstructorOpts)).resume();
}

export function readPipe(fd: number, onread: OnReadOpts): DescriptorReader {
  if (MUST_POLL) return new PolledReader(fd, onread);
  return quiet(new Socket({ fd, readable: true, writable: false, onread } as SocketConstructorOpts)).resume();
}

export function writePipe(fd: number): DescriptorWriter {
  return MUST_POLL ? new PolledWriter(fd) : quiet(new Socket({ fd, readable: false, writable: true }));
}

function quiet(socket: Socket): Socket {
  return socket.on('error', () => {});
}
