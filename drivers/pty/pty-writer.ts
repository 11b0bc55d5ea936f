import { errnoOf } from '../errors.js';
import { isLikeMacOS } from '../like-macos.js';
import { CookedLine } from './cooked-line.js';
import type { PtyDevice } from './pty-device.js';
import { TildeGuard } from './tilde-guard.js';

const MAX_RETRY_MS = 50;

/** Writes to a pty in order. The kernel takes only so much, and cannot tell Node when there is room, so we back off. */
export class PtyWriter {
  readonly tildes = new TildeGuard();
  private queue: Uint8Array[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly line = new CookedLine((bytes) => this.tryWrite(bytes));
  private retryMs = 1;
  private attached = false;
  private ended = false;
  queuedBytes = 0;

  constructor(private readonly device: PtyDevice) {}

  write(data: string | Uint8Array): void {
    if (this.ended || data.length === 0) return;
    const bytes = this.tildes.protect(Buffer.from(data));
    this.queue.push(bytes);
    this.queuedBytes += bytes.length;
    if (!this.timer) this.flush();
  }

  discard(): void {
    this.line.forget();
    this.queue = [];
    this.queuedBytes = 0;
    this.retryMs = 1;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  end(): void {
    this.ended = true;
    this.discard();
  }

  private flush(): void {
    this.timer = undefined;
    // Until the program has taken the terminal, a Ctrl-C would signal nobody.
    this.attached ||= this.device.foregroundGroup !== undefined;
    while (this.attached && this.queue.length > 0) {
      const bytes = this.queue[0];
      const written = this.line.write(bytes, isLikeMacOS && this.device.settings.has('canonical'));
      if (written === 0) break;
      this.retryMs = 1;
      this.queuedBytes -= written;
      if (written === bytes.length) this.queue.shift();
      else this.queue[0] = bytes.subarray(written);
    }
    if (this.queue.length === 0) return;
    this.timer = setTimeout(() => this.flush(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 1.5, MAX_RETRY_MS);
  }

  private tryWrite(bytes: Uint8Array): number {
    try {
      return this.device.write(bytes);
    } catch (error) {
      // Any other failure means that the terminal is going away, and with it the reader of these bytes.
      return errnoOf(error) === 'EAGAIN' ? 0 : bytes.length;
    }
  }
}
