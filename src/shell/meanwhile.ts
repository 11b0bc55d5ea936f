import { OutputBuffer } from '../../operators/commands/output-buffer.js';
import { readAll } from './result.js';

export const MAX_MEANWHILE_BYTES = 256 * 1024;

/** What has been printed outside any command, and is in no result yet. Past its limit it keeps the two ends. */
export class Meanwhile {
  private readonly limit: number;
  private unread: OutputBuffer;
  private successor: Meanwhile | undefined;

  constructor(maxOutputBytes = Infinity) {
    this.limit = Math.min(maxOutputBytes, MAX_MEANWHILE_BYTES);
    this.unread = new OutputBuffer(this.limit);
  }

  append(bytes: Uint8Array): void {
    if (this.successor) this.successor.append(bytes);
    // A copy, since a view would keep a whole slab of the pty's alive.
    else this.unread.append(Buffer.from(bytes));
  }

  take(): string {
    if (this.unread.length === 0) return '';
    const text = readAll(this.unread, {});
    this.unread = new OutputBuffer(this.limit);
    return text.trim() === '' ? '' : text;
  }

  /** For a terminal that will run no further command. What it has, and all that comes later, is for the next result of another. */
  passOnTo(successor: Meanwhile): void {
    successor.append(Buffer.from(this.take()));
    this.successor = successor;
  }
}
