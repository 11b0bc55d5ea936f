// Tells from Linux's /proc whether a process is blocked on a terminal.
import { closeSync, openSync, readSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { hasProcFiles, linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';

/**
 * - `reading`: a main thread is blocked in `read` on the terminal, so the program can do nothing else.
 * - `listening`: the terminal is among the things that a thread waits for. Prompts do that, and so do dev servers.
 * - `unknown`: a process is closed to us, or the system has no /proc.
 */
export type TtyInterest = 'reading' | 'listening' | 'none' | 'unknown';

type Call = 'read' | 'select' | 'poll' | 'epoll';

const GENERIC_CALLS: Record<number, Call> = {
  63: 'read',
  65: 'read',
  72: 'select',
  73: 'poll',
  22: 'epoll',
  441: 'epoll',
};
const CALLS_BY_ARCHITECTURE: Partial<Record<string, Record<number, Call>>> = {
  x64: {
    0: 'read',
    19: 'read',
    23: 'select',
    270: 'select',
    7: 'poll',
    271: 'poll',
    232: 'epoll',
    281: 'epoll',
    441: 'epoll',
  },
  arm64: GENERIC_CALLS,
  riscv64: GENERIC_CALLS,
  loong64: GENERIC_CALLS,
};
const CALLS = hasProcFiles ? CALLS_BY_ARCHITECTURE[process.arch] : undefined;

const STRONGEST_FIRST: readonly TtyInterest[] = ['reading', 'listening', 'unknown'];
const MAX_WATCHED = 1024;
const READABLE = 1;

/** The strongest interest that any of the processes takes in the terminal at `ttyPath`. */
export function interestInTty(pids: readonly number[], ttyPath: string): TtyInterest {
  if (!CALLS) return 'unknown';
  const found = pids.flatMap((pid) => numbersIn(`/proc/${pid}/task`).map((tid) => threadInterest(pid, tid, ttyPath)));
  return STRONGEST_FIRST.find((interest) => found.includes(interest)) ?? 'none';
}

function threadInterest(pid: number, thread: number, ttyPath: string): TtyInterest {
  const line = readIfAllowed(`/proc/${pid}/task/${thread}/syscall`);
  if (line === undefined) return 'unknown';
  const [number, first, second] = line.split(' ').map(Number);
  const call = CALLS?.[number];
  if (!call) return 'none';
  const isTty = (fd: number): boolean => [ttyPath, '/dev/tty'].includes(linkIfAllowed(`/proc/${pid}/fd/${fd}`) ?? '');
  if (!awaitedDescriptors(pid, call, first, second).some(isTty)) return 'none';
  return call === 'read' && thread === pid ? 'reading' : 'listening';
}

function awaitedDescriptors(pid: number, call: Call, first: number, second: number): number[] {
  switch (call) {
    case 'read':
      return [first];
    case 'select': {
      const count = Math.min(first, MAX_WATCHED);
      const set = readMemory(pid, second, Math.ceil(count / 8));
      return Array.from({ length: count }, (_, fd) => fd).filter((fd) => set[fd >> 3] & (1 << (fd & 7)));
    }
    case 'poll': {
      const count = Math.min(second, MAX_WATCHED);
      const entries = readMemory(pid, first, count * 8);
      return Array.from({ length: count }, (_, index) => index * 8)
        .filter((offset) => entries.readInt16LE(offset + 4) & READABLE)
        .map((offset) => entries.readInt32LE(offset));
    }
    case 'epoll': {
      const targets = (readIfAllowed(`/proc/${pid}/fdinfo/${first}`) ?? '').matchAll(/^tfd:\s*(\d+) events:\s*(\w+)/gm);
      return [...targets]
        .filter((target) => Number.parseInt(target[2], 16) & READABLE)
        .map((target) => Number(target[1]));
    }
  }
}

/** Zeros where the memory cannot be read. */
function readMemory(pid: number, address: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const fd = attempt(() => openSync(`/proc/${pid}/mem`, 'r'));
  if (fd === undefined) return bytes;
  attempt(() => readSync(fd, bytes, 0, length, address));
  closeSync(fd);
  return bytes;
}
