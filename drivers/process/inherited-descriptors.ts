import { constants, fstatSync, type Stats } from 'node:fs';
import { attempt } from '../attempt.js';
import { isNonBlocking, isReadable, setCloseOnExec } from '../ffi/libc.js';
import { nameOfPipe } from '../ffi/libproc.js';
import { linkIfAllowed, numbersIn } from './proc-files.js';

/**
 * The descriptors above 2 that this process was started with. Node marks them close-on-exec and opens its own among
 * them, so they are told apart by what they are. Call this first of all, before anything else is opened.
 */
export function inheritedDescriptors(): number[] {
  const open = numbersIn('/dev/fd').flatMap((fd) => {
    const stat = fd > 2 ? attempt(() => fstatSync(fd)) : undefined;
    return stat ? [{ fd, stat, pipe: stat.isFIFO() ? pipeOf(fd, stat) : undefined }] : [];
  });
  return open
    .filter(({ fd, stat, pipe }) => {
      if (linkIfAllowed(`/proc/self/fd/${fd}`)?.startsWith('anon_inode:')) return false;
      if (!stat.isFIFO()) return (stat.mode & constants.S_IFMT) !== 0;
      return pipe !== undefined && !isEventLoopPipe(open.filter((end) => end.pipe === pipe).map((end) => end.fd));
    })
    .map(({ fd }) => fd);
}

/**
 * Keeps every descriptor from the next child, but those that it is handed. Node opens its own that way, but native code
 * may not: node-pty leaves the master of each of its terminals open to all children.
 */
export function withholdDescriptors(): void {
  for (const fd of numbersIn('/dev/fd')) if (fd > 2) setCloseOnExec(fd);
}

/**
 * What both ends of a pipe have in common. On macOS each end of an unnamed one has an inode of its own, and a kqueue,
 * which no child can inherit, passes for such an end. That gets nothing.
 */
function pipeOf(fd: number, { dev, ino, nlink }: Stats): string | undefined {
  return process.platform === 'darwin' && nlink === 0 ? nameOfPipe(fd) : `${dev}:${ino}`;
}

/** libuv holds both ends of its pipes. They are non-blocking, except for a lock that has a byte waiting in it. */
function isEventLoopPipe(ends: readonly number[]): boolean {
  return ends.length === 2 && (ends.every(isNonBlocking) || ends.some(isReadable));
}
