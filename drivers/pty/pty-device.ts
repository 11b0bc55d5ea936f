import { readSync, writeSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { SpawnError } from '../errors.js';
import {
  closeNative,
  flushTtyInput,
  foregroundGroup,
  hidesForegroundGroup,
  isReadable,
  setCloseOnExec,
  TtySettings,
} from '../ffi/libc.js';
import { openPty, type PtyEnds, resizePty } from '../ffi/libc-pty.js';
import { isMusl } from '../ffi/musl.js';
import { lazy, loadPackage } from '../lazy.js';
import { sendSignal } from '../process/end-processes.js';
import type { Size } from '../size.js';
import { GuessedForeground } from './guessed-foreground.js';

/** The size of a cell in pixels, which must be what the terminal answers when a program asks it. */
const [CELL_WIDTH, CELL_HEIGHT] = [10, 19];
/** The kernel keeps each side of a size in 16 bits. */
const MAX_PIXELS = 0xffff;

interface NativePty {
  open(cols: number, rows: number): PtyEnds;
  resize(fd: number, cols: number, rows: number, pixelWidth: number, pixelHeight: number): void;
}

// node-pty does not promise this interface, which is why its version is exact.
const native = lazy((): NativePty => {
  // Its binary is for glibc.
  if (isMusl()) return { open: openPty, resize: resizePty };
  return (loadPackage('node-pty') as { native: NativePty }).native;
});

/**
 * The two ends of a pty. We keep the slave open, so the master never sees a hang-up, which would discard unread output.
 * After `close()` every method does nothing: the descriptor numbers may belong to something else by then.
 */
export class PtyDevice {
  readonly master: number;
  readonly path: string;
  readonly initialSettings: TtySettings;
  lastInputAt = 0;
  private readonly slave: number;
  private isOpen = true;
  /** What the program had changed of the settings, and not changed back, by `close()`. */
  leftChanged: readonly string[] = [];
  /** Only on gVisor, which hides the foreground group, and leaves the signals of keys and of a resize to us. */
  private guess: GuessedForeground | undefined;

  constructor({ cols, rows }: Size) {
    const ends = openEnds(cols, rows);
    this.master = ends.master;
    this.slave = ends.slave;
    this.path = ends.pty;
    setCloseOnExec(this.master);
    setCloseOnExec(this.slave);
    this.initialSettings = TtySettings.of(this.slave).with('utf8', true);
    this.apply(this.initialSettings);
    this.resize({ cols, rows });
  }

  /** Names the leader of the session that is starting on this terminal. */
  setLeader(leader: number): void {
    if (hidesForegroundGroup(this.master)) this.guess = new GuessedForeground(leader, this.path);
  }

  /** Says that the leader is in the foreground now, which helps where that has to be guessed. */
  noteLeaderInForeground(): void {
    this.guess?.noteBackground();
  }

  /** How a program on this terminal can open it. gVisor's /dev/tty cannot be opened. */
  get pathFromInside(): string {
    return this.guess ? this.path : '/dev/tty';
  }

  get settings(): TtySettings {
    return this.isOpen ? TtySettings.of(this.slave) : this.initialSettings;
  }

  get foregroundGroup(): number | undefined {
    if (!this.isOpen) return undefined;
    return this.guess ? this.guess.group : foregroundGroup(this.master);
  }

  get hasUnreadInput(): boolean {
    return this.isOpen && isReadable(this.slave);
  }

  apply(settings: TtySettings): void {
    if (this.isOpen) settings.applyTo(this.slave);
  }

  resize({ cols, rows }: Size): void {
    const [width, height] = [cols * CELL_WIDTH, rows * CELL_HEIGHT].map((pixels) => Math.min(pixels, MAX_PIXELS));
    if (this.isOpen) native().resize(this.master, cols, rows, width, height);
    if (this.guess) this.signalForeground('SIGWINCH');
  }

  /** Types as many of the bytes as the kernel takes, and returns their number. Throws as `writeSync` does. */
  write(bytes: Uint8Array): number {
    this.lastInputAt = performance.now();
    if (!this.guess) return writeSync(this.master, bytes);
    const { settings } = this;
    const signal = settings.signalOf(bytes[0]);
    if (signal) {
      this.flushInput();
      this.signalForeground(signal);
      return 1;
    }
    const end = bytes.findIndex((byte) => settings.signalOf(byte) !== undefined);
    return writeSync(this.master, end < 0 ? bytes : bytes.subarray(0, end));
  }

  flushInput(): void {
    if (!this.isOpen || flushTtyInput(this.master, this.slave)) return;
    // gVisor cannot flush, so the input is read away. Half a line can be read only while lines are off.
    const { settings } = this;
    this.apply(settings.with('canonical', false));
    const scratch = Buffer.allocUnsafe(4096);
    while (attempt(() => readSync(this.slave, scratch)));
    this.apply(settings);
  }

  /** Closes the slave. The master is closed by the stream that reads it. */
  close(): void {
    if (!this.isOpen) return;
    this.leftChanged = this.initialSettings.changesIn(this.settings);
    closeNative(this.slave);
    this.isOpen = false;
  }

  private signalForeground(signal: NodeJS.Signals): void {
    const group = this.foregroundGroup;
    if (group !== undefined) sendSignal(-group, signal);
  }
}

function openEnds(cols: number, rows: number): PtyEnds {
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
