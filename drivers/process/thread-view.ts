import { closeSync, openSync, readSync } from 'node:fs';
import { attempt } from '../attempt.js';
import { linkIfAllowed, readIfAllowed } from './proc-files.js';
import { stateOf } from './process-table.js';

/** What /proc says of one thread, on this machine or in a far side's report. */
export interface ThreadView {
  readonly isMain: boolean;
  /** Its `syscall` file, unless that is closed to us. */
  readonly call: string | undefined;
  /** Whether its terminal hands over each key as it comes. Only a report says. */
  readonly readsKeys?: boolean;
  /** The letter that `ps` shows. */
  state(): string;
  /** The kernel's function in which it sleeps: its `wchan`. */
  place(): string;
  isTty(fd: number): boolean;
  epollTargets(fd: number): { readonly fd: number; readonly events: number }[];
  /** As much as can be read. */
  memory(address: number, length: number): Buffer;
}

export function viewOf(pid: number, thread: number, ttyPath: string): ThreadView {
  const task = `${pid}/task/${thread}`;
  return {
    isMain: thread === pid,
    call: readIfAllowed(`/proc/${task}/syscall`),
    state: () => stateOf(task),
    place: () => readIfAllowed(`/proc/${task}/wchan`) ?? '',
    isTty: (fd) => [ttyPath, '/dev/tty'].includes(linkIfAllowed(`/proc/${pid}/fd/${fd}`) ?? ''),
    epollTargets: (fd) =>
      [...(readIfAllowed(`/proc/${pid}/fdinfo/${fd}`) ?? '').matchAll(/^tfd:\s*(\d+) events:\s*(\w+)/gm)].map(
        ([, target, events]) => ({ fd: Number(target), events: Number.parseInt(events, 16) }),
      ),
    memory: (address, length) => readMemory(pid, address, length),
  };
}

function readMemory(pid: number, address: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const fd = attempt(() => openSync(`/proc/${pid}/mem`, 'r'));
  if (fd === undefined) return Buffer.alloc(0);
  const count = attempt(() => readSync(fd, bytes, 0, length, address)) ?? 0;
  closeSync(fd);
  return bytes.subarray(0, count);
}
