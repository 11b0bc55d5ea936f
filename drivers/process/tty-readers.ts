// Tells from what Linux's /proc says of a thread whether it is blocked on a terminal.
import { lazy } from '../lazy.js';
import { hasProcFiles, numbersIn } from './proc-files.js';
import { type Call, type CallTable, callTableFor, numberOfRead, POLL } from './system-calls.js';
import { type ThreadView, viewOf } from './thread-view.js';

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
const MAY_BE_LISTENING: TtyWait = { interest: 'listening', wakesInMs: Infinity };
const STRONGEST_FIRST: readonly TtyInterest[] = ['reading', 'listening', 'unknown'];
const MAX_WATCHED = 1024;
const READABLE = 1;

/** The strongest interest that any of our own processes takes in the terminal at `ttyPath`. */
export function waitOnTty(pids: readonly number[], ttyPath: string): TtyWait {
  const calls = ownCalls();
  if (!calls) return UNKNOWN_WAIT;
  const views = pids.flatMap((pid) => numbersIn(`/proc/${pid}/task`).map((thread) => viewOf(pid, thread, ttyPath)));
  return strongestOf(views.map((view) => waitOfThread(view, calls)));
}

export function strongestOf(waits: readonly TtyWait[]): TtyWait {
  return STRONGEST_FIRST.flatMap((wanted) => waits.filter(({ interest }) => interest === wanted))[0] ?? NO_WAIT;
}

export function waitOfThread(view: ThreadView, calls: CallTable): TtyWait {
  if (view.call === undefined) return waitOfHiddenCall(view);
  const [number, ...words] = view.call.split(' ');
  const listed = calls.get(Number(number));
  const call = listed?.[0] === 'restart' ? restartedCall(view) : listed;
  if (!call) return Number(number) >= 0 && view.state() === 'S' ? UNKNOWN_WAIT : NO_WAIT;
  const awaited = awaitedDescriptors(view, call, Number(words[0]), Number(words[1]));
  if (!awaited) return waitOfHiddenCall(view);
  if (!awaited.some(view.isTty)) return NO_WAIT;
  const wakesInMs = limitOf(view, call, words);
  // Another thread can add to an epoll set, so that one says nothing about what else may come.
  const isBlocked = view.isMain && call[0] !== 'epoll' && wakesInMs === Infinity && awaited.every(view.isTty);
  return { interest: isBlocked ? 'reading' : 'listening', wakesInMs };
}

/** Under Yama only an ancestor sees a call, and a far watcher is none. The kernel's function is still a hint. */
function waitOfHiddenCall(view: ThreadView): TtyWait {
  const place = view.place();
  if (place === '0' || place === '') return view.state() === 'R' && view.isTty(0) ? NO_WAIT : UNKNOWN_WAIT;
  // A terminal is read in the first, and so are sockets. A program that polls it has mostly asked for keys.
  if (/wait_woken|n_tty_read/.test(place)) return view.isTty(0) ? MAY_BE_LISTENING : UNKNOWN_WAIT;
  if (/poll|select/.test(place)) return view.readsKeys ? MAY_BE_LISTENING : UNKNOWN_WAIT;
  return NO_WAIT;
}

/** It is a poll, a sleep or a futex, with the arguments of its first try. The kernel's function tells, unless hidden. */
function restartedCall(view: ThreadView): Call | undefined {
  const place = view.place();
  if (place === '0' || place === '') return undefined;
  return place.includes('poll') ? POLL : ['other'];
}

function limitOf(view: ThreadView, [, index, form]: Call, words: readonly string[]): number {
  if (index === undefined) return Infinity;
  if (form === 'ms') {
    const ms = Number(BigInt.asIntN(32, BigInt(words[index])));
    return ms < 0 ? Infinity : ms;
  }
  if (Number(words[index]) === 0) return Infinity;
  const time = Buffer.concat([view.memory(Number(words[index]), 16)], 16);
  return Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / (form === 'timeval' ? 1e3 : 1e6);
}

/** Nothing if the list is in memory that cannot be read. */
function awaitedDescriptors(view: ThreadView, [kind]: Call, first: number, second: number): number[] | undefined {
  const listAt = (address: number, length: number): Buffer | undefined => {
    const bytes = address === 0 || length === 0 ? Buffer.alloc(1) : view.memory(address, length);
    return bytes.length > 0 ? Buffer.concat([bytes], length) : undefined;
  };
  switch (kind) {
    case 'read':
      return [first];
    case 'sendfile':
      return [second];
    case 'select': {
      const count = Math.min(first, MAX_WATCHED);
      const set = listAt(second, Math.ceil(count / 8));
      return set && Array.from({ length: count }, (_, fd) => fd).filter((fd) => set[fd >> 3] & (1 << (fd & 7)));
    }
    case 'poll': {
      const count = Math.min(second, MAX_WATCHED);
      const entries = listAt(first, count * 8);
      const offsets = Array.from({ length: count }, (_, index) => index * 8);
      return (
        entries && offsets.filter((at) => entries.readInt16LE(at + 4) & READABLE).map((at) => entries.readInt32LE(at))
      );
    }
    case 'epoll':
      return view.epollTargets(first).flatMap(({ fd, events }) => (events & READABLE ? [fd] : []));
    default:
      return [];
  }
}
