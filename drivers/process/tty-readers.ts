// Tells from Linux's /proc whether a process is blocked on a terminal.
import { closeSync, openSync, readSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { lazy } from '../lazy.js';
import { hasProcFiles, linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';
import { stateOf } from './process-table.js';
import { type Call, callTableFor, numberOfRead, POLL } from './system-calls.js';

/**
 * - `reading`: a main thread waits for the terminal alone, with no time limit, so the program can do nothing else.
 * - `listening`: the terminal is among the things that a thread waits for. Prompts do that, and so do dev servers.
 * - `unknown`: a process is closed to us or sleeps in a call that we do not know, or the system has no /proc.
 */
export type TtyInterest = 'reading' | 'listening' | 'none' | 'unknown';

export interface TtyWait {
  readonly interest: TtyInterest;
  /** The time limit of a listener's call. `Infinity` if it has none. */
  readonly wakesInMs: number;
}

const ownCalls = lazy(() => (hasProcFiles ? callTableFor(numberOfRead()) : undefined));

export const NO_WAIT: TtyWait = { interest: 'none', wakesInMs: Infinity };
export const UNKNOWN_WAIT: TtyWait = { interest: 'unknown', wakesInMs: Infinity };
const STRONGEST_FIRST: readonly TtyInterest[] = ['reading', 'listening', 'unknown'];
const MAX_WATCHED = 1024;
const READABLE = 1;

/** The strongest interest that any of the processes takes in the terminal at `ttyPath`. */
export function waitOnTty(pids: readonly number[], ttyPath: string): TtyWait {
  if (!ownCalls()) return UNKNOWN_WAIT;
  const found = pids.flatMap((pid) => numbersIn(`/proc/${pid}/task`).map((tid) => waitOfThread(pid, tid, ttyPath)));
  return STRONGEST_FIRST.flatMap((wanted) => found.filter(({ interest }) => interest === wanted))[0] ?? NO_WAIT;
}

function waitOfThread(pid: number, thread: number, ttyPath: string): TtyWait {
  const line = readIfAllowed(`/proc/${pid}/task/${thread}/syscall`);
  if (line === undefined) return UNKNOWN_WAIT;
  const [number, ...words] = line.split(' ');
  const listed = ownCalls()?.get(Number(number));
  const call = listed?.[0] === 'restart' ? restartedCall(`${pid}/task/${thread}`) : listed;
  if (!call) return Number(number) >= 0 && stateOf(`${pid}/task/${thread}`) === 'S' ? UNKNOWN_WAIT : NO_WAIT;
  const isTty = (fd: number): boolean => [ttyPath, '/dev/tty'].includes(linkIfAllowed(`/proc/${pid}/fd/${fd}`) ?? '');
  const awaited = awaitedDescriptors(pid, call, Number(words[0]), Number(words[1]));
  if (!awaited.some(isTty)) return NO_WAIT;
  const wakesInMs = limitOf(pid, call, words);
  // Another thread can add to an epoll set, so that one says nothing about what else may come.
  const isBlocked = thread === pid && call[0] !== 'epoll' && wakesInMs === Infinity && awaited.every(isTty);
  return { interest: isBlocked ? 'reading' : 'listening', wakesInMs };
}

/** It is a poll, a sleep or a futex, with the arguments of its first try. The kernel's function tells, unless hidden. */
function restartedCall(thread: string): Call | undefined {
  const place = readIfAllowed(`/proc/${thread}/wchan`) ?? '0';
  if (place === '0') return undefined;
  return place.includes('poll') ? POLL : ['other'];
}

function limitOf(pid: number, [, index, form]: Call, words: readonly string[]): number {
  if (index === undefined) return Infinity;
  if (form === 'ms') {
    const ms = Number(BigInt.asIntN(32, BigInt(words[index])));
    return ms < 0 ? Infinity : ms;
  }
  if (Number(words[index]) === 0) return Infinity;
  const time = readMemory(pid, Number(words[index]), 16);
  return Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / (form === 'timeval' ? 1e3 : 1e6);
}

function awaitedDescriptors(pid: number, [kind]: Call, first: number, second: number): number[] {
  switch (kind) {
    case 'read':
      return [first];
    case 'sendfile':
      return [second];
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
    default:
      return [];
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
