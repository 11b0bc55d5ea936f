import { attempt } from '../attempt.js';
import { SpawnError } from '../errors.js';
import { closeNative, flushTtyInput, foregroundGroup, isReadable, setCloseOnExec, TtySettings } from '../ffi/libc.js';
import { lazy, loadPackage } from '../lazy.js';
import type { Size } from '../size.js';

interface NativePty {
  open(cols: number, rows: number): { master: number; slave: number; pty: string };
  resize(fd: number, cols: number, rows: number, pixelWidth: number, pixelHeight: number): void;
}

// node-pty does not promise this interface, which is why its version is exact.
const native = lazy(() => {
  // Its own loader looks in four other places first. It is needed only where node-pty has been compiled.
  const prebuilt = attempt(() => loadPackage(`node-pty/prebuilds/${process.platform}-${process.arch}/pty.node`));
  return (prebuilt ?? (loadPackage('node-pty') as { native: unknown }).native) as NativePty;
});

/**
 * The two ends of a pty. We keep the slave open, so the master never sees a hang-up, which would discard unread output.
 * After `close()` every method does nothing: the descriptor numbers may belong to something else by then.
 */
export class PtyDevice {
  readonly master: number;
  readonly path: string;
  readonly initialSettings: TtySettings;
  private readonly slave: number;
  private isOpen = true;

  constructor({ cols, rows }: Size) {
    if (process.platform === 'win32') {
      throw new SpawnError('UNSUPPORTED', 'ptyrx opens ptys on Linux and macOS only. On Windows, run it under WSL.');
    }
    const ends = openEnds(cols, rows);
    this.master = ends.master;
    this.slave = ends.slave;
    this.path = ends.pty;
    setCloseOnExec(this.master);
    setCloseOnExec(this.slave);
    this.initialSettings = TtySettings.of(this.slave).with('utf8', true);
    this.apply(this.initialSettings);
  }

  get settings(): TtySettings {
    return this.isOpen ? TtySettings.of(this.slave) : this.initialSettings;
  }

  get foregroundGroup(): number | undefined {
    return this.isOpen ? foregroundGroup(this.master) : undefined;
  }

  get hasUnreadInput(): boolean {
    return this.isOpen && isReadable(this.slave);
  }

  apply(settings: TtySettings): void {
    if (this.isOpen) settings.applyTo(this.slave);
  }

  resize({ cols, rows }: Size): void {
    if (this.isOpen) native().resize(this.master, cols, rows, 0, 0);
  }

  flushInput(): void {
    if (this.isOpen) flushTtyInput(this.master, this.slave);
  }

  /** Closes the slave. The master is closed by the stream that reads it. */
  close(): void {
    if (this.isOpen) closeNative(this.slave);
    this.isOpen = false;
  }
}

function openEnds(cols: number, rows: number): ReturnType<NativePty['open']> {
  try {
    return native().open(cols, rows);
  } catch (cause) {
    throw new SpawnError(
      'NO_RESOURCES',
      'Cannot open a pty: none is left, or no descriptor is. Close other terminals, or raise `ulimit -n` or kernel.pty.max.',
      { cause },
    );
  }
}
