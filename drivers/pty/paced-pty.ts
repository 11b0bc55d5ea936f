import { checkedSize, type Size } from '../size.js';
import type { KeyPacer, PacedKey } from './key-pacer.js';
import type { TildeGuard } from './tilde-guard.js';

/** The input and size of a pty, whether it is one of ours or behind a stream. */
export abstract class PacedPty {
  abstract size: Size;
  protected abstract readonly input: KeyPacer;

  get queuedBytes(): number {
    return this.input.queuedBytes;
  }

  get tildes(): TildeGuard {
    return this.input.writer.tildes;
  }

  write(data: string | Uint8Array): void {
    this.input.write(data);
  }

  writeReply(reply: Uint8Array): void {
    this.input.writeReply(reply);
  }

  writeKeys(keys: readonly PacedKey[]): Promise<void> {
    return this.input.writeKeys(keys);
  }

  resize(cols: number, rows: number): void {
    this.size = checkedSize({ cols, rows });
    this.tellSize(this.size);
  }

  /** Gives the terminal any size, even one without rows, and leaves `size` as it is. */
  abstract tellSize(size: Size): void;
}
