// The POSIX calls that Node does not offer.
import { constants } from 'node:fs';
import { SpawnError } from '../errors.js';
import { lazy } from '../lazy.js';
import { koffi, loadLibrary } from './koffi.js';

const darwin = process.platform === 'darwin';

const F_SETFD = 2;
const F_GETFL = 3;
const F_SETFL = 4;
const FD_CLOEXEC = 1;
const LOCK_EX = 2;
const LOCK_NB = 4;
const POLLIN = 1;
const TCSANOW = 0;
const TCIFLUSH = darwin ? 1 : 0;
const TCOFLUSH = darwin ? 2 : 1;

/** `struct termios` starts with four flag words: 32 bits each on Linux, 64 on macOS. */
const TERMIOS_BYTES = 128;
const LOCAL_FLAGS_OFFSET = darwin ? 24 : 12;
const TERMIOS_FLAGS = {
  utf8: { offset: 0, bit: 0x4000 },
  flowControl: { offset: 0, bit: darwin ? 0x200 : 0x400 },
  echo: { offset: LOCAL_FLAGS_OFFSET, bit: 0x8 },
  signals: { offset: LOCAL_FLAGS_OFFSET, bit: darwin ? 0x80 : 0x1 },
  canonical: { offset: LOCAL_FLAGS_OFFSET, bit: darwin ? 0x100 : 0x2 },
};

const SIGNAL_KEYS = [
  { offset: 17, signal: 'SIGINT' },
  { offset: 18, signal: 'SIGQUIT' },
  { offset: 27, signal: 'SIGTSTP' },
] as const;

/** The place of VDISCARD, and the value that switches a key off. */
const DISCARD_KEY = darwin ? { offset: 47, off: 0xff } : { offset: 30, off: 0 };

export type TtyFlag = keyof typeof TERMIOS_FLAGS;

const libc = lazy(() => {
  const library = loadLibrary(null);
  return {
    close: library.func('int close(int)'),
    dup: library.func('int dup(int)'),
    fcntl: library.func('int fcntl(int, int, ...)'),
    flock: library.func('int flock(int, int)'),
    getsid: library.func('int getsid(int)'),
    getpgid: library.func('int getpgid(int)'),
    mkfifo: library.func('int mkfifo(const char *, unsigned int)'),
    pipe: library.func('int pipe(void *)'),
    poll: library.func('int poll(void *, unsigned long, int)'),
    tcflush: library.func('int tcflush(int, int)'),
    tcgetattr: library.func('int tcgetattr(int, void *)'),
    tcsetattr: library.func('int tcsetattr(int, int, const void *)'),
    tcgetpgrp: library.func('int tcgetpgrp(int)'),
  };
});

/** An immutable copy of a terminal's settings, as `stty` shows them. */
export class TtySettings {
  private constructor(private readonly termios: Buffer) {}

  static of(fd: number): TtySettings {
    const termios = Buffer.alloc(TERMIOS_BYTES);
    libc().tcgetattr(fd, termios);
    return new TtySettings(termios);
  }

  has(flag: TtyFlag): boolean {
    const { offset, bit } = TERMIOS_FLAGS[flag];
    return (this.termios.readInt32LE(offset) & bit) !== 0;
  }

  /** The signal that typing this byte raises. The places of the keys are Linux's. */
  signalOf(byte: number): NodeJS.Signals | undefined {
    if (byte === 0 || !this.has('signals')) return undefined;
    return SIGNAL_KEYS.find(({ offset }) => this.termios[offset] === byte)?.signal;
  }

  with(flag: TtyFlag, on: boolean): TtySettings {
    const { offset, bit } = TERMIOS_FLAGS[flag];
    const termios = Buffer.from(this.termios);
    const word = termios.readInt32LE(offset);
    termios.writeInt32LE(on ? word | bit : word & ~bit, offset);
    return new TtySettings(termios);
  }

  /** Ctrl+S holds back all output, and on macOS Ctrl+O discards it. A shell's marks would go with it. */
  withoutOutputKeys(): TtySettings {
    const settings = this.with('flowControl', false);
    settings.termios[DISCARD_KEY.offset] = DISCARD_KEY.off;
    return settings;
  }

  /** Names what differs in `other`. Every byte is compared, also those for which we have no name. */
  changesIn(other: TtySettings): string[] {
    const flags = (Object.keys(TERMIOS_FLAGS) as TtyFlag[]).filter((flag) => this.has(flag) !== other.has(flag));
    const rest = flags.reduce((settings, flag) => settings.with(flag, this.has(flag)), other);
    const named = flags.map((flag) => `${flag} is ${other.has(flag) ? 'on' : 'off'}`);
    return rest.termios.equals(this.termios) ? named : [...named, 'settings differ that `stty -a` shows'];
  }

  applyTo(fd: number): void {
    libc().tcsetattr(fd, TCSANOW, this.termios);
  }
}

/** For a descriptor that native code opened. In a worker thread, `closeSync` prints a warning for one of those. */
export function closeNative(fd: number): void {
  libc().close(fd);
}

/** A copy of a descriptor, of which Node knows nothing. */
export function duplicate(fd: number): number {
  const copy: number = libc().dup(fd);
  if (copy < 0) throw Object.assign(new Error('There are too many open files.'), { code: 'EMFILE' });
  setCloseOnExec(copy);
  return copy;
}

/** Blocks until it has the lock. Closing the descriptor lifts it, and so does any end of this process. */
export function lockExclusively(fd: number): void {
  libc().flock(fd, LOCK_EX);
}

/** Like `lockExclusively`, but gives false at once if another has the lock. */
export function tryToLock(fd: number): boolean {
  return libc().flock(fd, LOCK_EX | LOCK_NB) === 0;
}

export function setCloseOnExec(fd: number): void {
  libc().fcntl(fd, F_SETFD, 'int', FD_CLOEXEC);
}

export function isNonBlocking(fd: number): boolean {
  return (libc().fcntl(fd, F_GETFL, 'int', 0) & constants.O_NONBLOCK) !== 0;
}

/** Discards what was typed and not yet read. Linux queues it in two places, one behind each end. False if it cannot. */
export function flushTtyInput(master: number, slave: number): boolean {
  if (!darwin) libc().tcflush(master, TCOFLUSH);
  return libc().tcflush(slave, TCIFLUSH) === 0;
}

const pollfd = new Int32Array(2);

/** Whether a read would return data now. */
export function isReadable(fd: number): boolean {
  pollfd[0] = fd;
  pollfd[1] = POLLIN;
  return libc().poll(pollfd, 1, 0) > 0 && ((pollfd[1] >> 16) & POLLIN) !== 0;
}

/** The foreground process group of the pty with this master, once a program has taken it as its terminal. */
export function foregroundGroup(master: number): number | undefined {
  const group: number = libc().tcgetpgrp(master);
  return group > 0 ? group : undefined;
}

/** Linux answers 0 for a pty that nobody has taken yet. gVisor refuses, then and ever after. */
export function hidesForegroundGroup(master: number): boolean {
  return !darwin && libc().tcgetpgrp(master) < 0;
}

/** Negative when there is no such process. */
export function sessionOf(pid: number): number {
  return libc().getsid(pid);
}

/** Negative when there is no such process. */
export function groupOf(pid: number): number {
  return libc().getpgid(pid);
}

/** A pipe of which we read or write one end, without blocking. */
export function makePipe(ourUse: 'read' | 'write'): { ours: number; theirs: number } {
  const ends = new Int32Array(2);
  if (libc().pipe(ends) !== 0) throw new SpawnError('NO_RESOURCES', 'No pipe could be opened. Check `ulimit -n`.');
  for (const end of ends) setCloseOnExec(end);
  const [ours, theirs] = ourUse === 'read' ? ends : ends.reverse();
  libc().fcntl(ours, F_SETFL, 'int', constants.O_NONBLOCK);
  return { ours, theirs };
}

export function makeFifo(path: string): void {
  if (libc().mkfifo(path, 0o600) !== 0) throw new Error(`mkfifo failed with errno ${koffi().errno()}`);
}
