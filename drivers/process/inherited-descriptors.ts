import { constants, fstatSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { isReadable } from '../ffi/libc.js';
import { hasProcFiles, linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';

/**
 * The descriptors above 2 that this process was started with. Node marks them close-on-exec and opens its own among
 * them, so they are told apart by what they are. Call this first of all, before anything else is opened.
 */
export function inheritedDescriptors(): number[] {
  const open = numbersIn('/dev/fd').flatMap((fd) => {
    const stat = fd > 2 ? attempt(() => fstatSync(fd)) : undefined;
    return stat ? [{ fd, stat }] : [];
  });
  return open
    .filter(({ fd, stat }) => {
      if (linkIfAllowed(`/proc/self/fd/${fd}`)?.startsWith('anon_inode:')) return false;
      if (!stat.isFIFO()) return (stat.mode & constants.S_IFMT) !== 0;
      const ends = open.filter((other) => other.stat.isFIFO() && other.stat.ino === stat.ino).map((end) => end.fd);
      return !isEventLoopPipe(ends);
    })
    .map(({ fd }) => fd);
}

/** libuv holds both ends of its pipes. They are non-blocking, except for a lock that has a byte waiting in it. */
function isEventLoopPipe(ends: readonly number[]): boolean {
  return hasProcFiles && ends.length === 2 && (ends.every(isNonBlocking) || ends.some(isReadable));
}

function isNonBlocking(fd: number): boolean {
  const flags = /^flags:\s*(\d+)/m.exec(readIfAllowed(`/proc/self/fdinfo/${fd}`) ?? '')?.[1] ?? '0';
  return (Number.parseInt(flags, 8) & constants.O_NONBLOCK) !== 0;
}
