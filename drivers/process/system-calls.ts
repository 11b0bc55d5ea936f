// What Linux's system calls wait for. The numbers are those of the kernel, which an emulated program does not share.
import { closeSync, openSync, readSync } from 'node:fs';
import { attempt } from '../attempt.js';

/** What a call waits on, which of its arguments is its time limit, and in what form. */
export type Call = readonly [
  /** `sendfile` has its input second. `restart` is any call that a stop has cut short. `other` is never a terminal. */
  kind: 'read' | 'sendfile' | 'select' | 'poll' | 'epoll' | 'restart' | 'other',
  limit?: number,
  form?: 'ms' | 'timeval' | 'timespec',
];
export type CallTable = ReadonlyMap<number, Call>;

export const POLL: Call = ['poll', 2, 'ms'];
const READ: Call = ['read'];
const OTHER: Call = ['other'];

/** By name: the number on x86-64, and the one that arm64, riscv64 and loong64 share. */
const CALLS: Record<string, readonly [call: Call, x64: number, generic?: number]> = {
  read: [READ, 0, 63],
  readv: [READ, 19, 65],
  splice: [READ, 275, 76],
  sendfile: [['sendfile'], 40, 71],
  select: [['select', 4, 'timeval'], 23],
  pselect6: [['select', 4, 'timespec'], 270, 72],
  poll: [POLL, 7],
  ppoll: [['poll', 2, 'timespec'], 271, 73],
  epoll_wait: [['epoll', 3, 'ms'], 232],
  epoll_pwait: [['epoll', 3, 'ms'], 281, 22],
  epoll_pwait2: [['epoll', 3, 'timespec'], 441, 441],
  restart_syscall: [['restart'], 219, 128],
  write: [OTHER, 1, 64],
  writev: [OTHER, 20, 66],
  open: [OTHER, 2],
  openat: [OTHER, 257, 56],
  ioctl: [OTHER, 16, 29],
  fcntl: [OTHER, 72, 25],
  flock: [OTHER, 73, 32],
  pause: [OTHER, 34],
  nanosleep: [OTHER, 35, 101],
  clock_nanosleep: [OTHER, 230, 115],
  futex: [OTHER, 202, 98],
  wait4: [OTHER, 61, 260],
  waitid: [OTHER, 247, 95],
  rt_sigsuspend: [OTHER, 130, 133],
  rt_sigtimedwait: [OTHER, 128, 137],
  connect: [OTHER, 42, 203],
  accept: [OTHER, 43, 202],
  accept4: [OTHER, 288, 242],
  sendto: [OTHER, 44, 206],
  recvfrom: [OTHER, 45, 207],
  sendmsg: [OTHER, 46, 211],
  recvmsg: [OTHER, 47, 212],
};

/** The table of the kernel whose `read` has this number, if it is one that we know. */
export function callTableFor(readNumber: number): CallTable | undefined {
  const column = ([1, 2] as const).find((index) => CALLS.read[index] === readNumber);
  if (!column) return undefined;
  return new Map(Object.values(CALLS).flatMap((row) => (row[column] === undefined ? [] : [[row[column], row[0]]])));
}

/** A thread that reads its own `syscall` file sees that very `read`. */
export function numberOfRead(): number {
  const fd = attempt(() => openSync('/proc/thread-self/syscall', 'r'));
  if (fd === undefined) return Number.NaN;
  const bytes = Buffer.alloc(16);
  attempt(() => readSync(fd, bytes));
  closeSync(fd);
  return Number.parseInt(bytes.toString(), 10);
}

/** Which arguments of a call point to its descriptors. */
const LISTS: Partial<Record<Call[0], number>> = { select: 1, poll: 0, restart: 0 };

/** For a far watcher: the calls of each kind as `READ:NUMBER`, and as `READ:NUMBER:INDEX` the arguments that are pointers. */
export function callLists(): Record<'read' | 'epoll' | 'other' | 'pointers', string[]> {
  const all = CALLS.read
    .slice(1)
    .flatMap((read) =>
      [...(callTableFor(read as number) ?? [])].map(([number, call]) => ({ key: `${read}:${number}`, call })),
    );
  const keysOf = (kind: Call[0]): string[] => all.flatMap(({ key, call }) => (call[0] === kind ? [key] : []));
  const pointers = all.flatMap(({ key, call: [kind, limit, form] }) =>
    [LISTS[kind], form === 'ms' ? undefined : limit].flatMap((index) =>
      index === undefined ? [] : [`${key}:${index}`],
    ),
  );
  return { read: keysOf('read'), epoll: keysOf('epoll'), other: keysOf('other'), pointers };
}
