// Opens and resizes a pty with libc alone. The numbers are Linux's.
import { constants } from 'node:fs';
import { lazy } from '../lazy.js';
import { koffi, loadLibrary } from './koffi.js';
import { closeNative } from './libc.js';

const TIOCSWINSZ = process.arch === 'ppc64' ? 0x80087467 : 0x5414;
const MAX_PATH_BYTES = 128;

export interface PtyEnds {
  readonly master: number;
  readonly slave: number;
  /** The slave's path. */
  readonly pty: string;
}

const libc = lazy(() => {
  const library = loadLibrary(null);
  return {
    ioctl: library.func('int ioctl(int, unsigned long, ...)'),
    open: library.func('int open(const char *, int, ...)'),
    openMaster: library.func('int posix_openpt(int)'),
    ptsname: library.func('int ptsname_r(int, void *, size_t)'),
    unlockpt: library.func('int unlockpt(int)'),
  };
});

/** Neither end blocks. */
export function openPty(cols: number, rows: number): PtyEnds {
  const { open, openMaster, ptsname, unlockpt } = libc();
  const flags = constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK;
  const master: number = openMaster(flags);
  if (master < 0) throw new Error(`posix_openpt failed with errno ${koffi().errno()}`);
  const name = Buffer.alloc(MAX_PATH_BYTES);
  const isNamed = unlockpt(master) === 0 && ptsname(master, name, name.length) === 0;
  const pty = name.toString('utf8', 0, name.indexOf(0));
  const slave: number = isNamed ? open(pty, flags) : -1;
  if (slave < 0) {
    const errno = koffi().errno();
    closeNative(master);
    throw new Error(`Opening the slave failed with errno ${errno}`);
  }
  resizePty(master, cols, rows);
  return { master, slave, pty };
}

export function resizePty(master: number, cols: number, rows: number, pixelWidth = 0, pixelHeight = 0): void {
  libc().ioctl(master, TIOCSWINSZ, 'void *', Uint16Array.of(rows, cols, pixelWidth, pixelHeight));
}
