// Which processes there are, how they are related, and what state they are in.
import { statSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../attempt.js';
import { groupOf, sessionOf } from '../ffi/libc.js';
import { listChildren, listProcesses } from '../ffi/libproc.js';
import { hasProcFiles, linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';

const REST_TIMEOUT_MS = 3000;
const PTY_MAJOR = 136;
const MACOS_PID_MAX = 99_999;
const NEARBY_PIDS = 4000;

export function sessionMembers(leader: number): number[] {
  return candidatesFor(leader).filter((pid) => sessionOf(pid) === leader && stateOf(pid) !== 'Z');
}

/** A job's process group, and those that its members have started, as `timeout` does. */
export function groupsOfJob(leader: number, group: number): number[] {
  const family = groupMembers(leader, group).flatMap((pid) => descendants(pid) ?? []);
  return [group, ...family.map(groupOf)];
}

/** The live processes of a process group in the session of `leader`. */
export function groupMembers(leader: number, group: number): number[] {
  return (descendants(leader) ?? candidatesFor(leader)).filter((pid) => groupOf(pid) === group);
}

/** The descendants of a shell that print into a pipe that none of the others reads, as with `< <(command)`. */
export function feedersOf(shell: number): number[] {
  const family = (descendants(shell) ?? []).slice(1);
  const linkOf = (pid: number, fd: number): string => linkIfAllowed(`/proc/${pid}/fd/${fd}`) ?? '';
  const inputs = family.flatMap((pid) =>
    numbersIn(`/proc/${pid}/fd`).flatMap((fd) => (fd === 1 || fd === 2 ? [] : [linkOf(pid, fd)])),
  );
  return family.filter((pid) => linkOf(pid, 1).startsWith('pipe:') && !inputs.includes(linkOf(pid, 1)));
}

/** Without a terminal, vim waits for keys on its own error pipe, where none can come. */
export function readsOwnErrors(pid: number): boolean {
  const [input, errors] = [0, 2].map((fd) => attempt(() => statSync(`/proc/${pid}/fd/${fd}`)));
  return input?.isFIFO() === true && input.ino === errors?.ino && input.dev === errors.dev;
}

/** Resolves when no thread of a process has work to do, so that it has acted on the signals that it was sent. */
export async function untilAtRest(pid: number): Promise<void> {
  const isBusy = (): boolean =>
    numbersIn(`/proc/${pid}/task`).some((thread) => /[RD]/.test(stateOf(`${pid}/task/${thread}`)));
  const deadline = performance.now() + REST_TIMEOUT_MS;
  // One look can miss work that is passed from thread to thread.
  for (let calmLooks = 0; calmLooks < 3 && performance.now() < deadline; calmLooks = isBusy() ? 0 : calmLooks + 1) {
    await delay(hasProcFiles ? 2 : 30);
  }
}

/** Numbers among which are those of a session's processes. */
function candidatesFor(leader: number): number[] {
  return hasProcFiles ? numbersIn('/proc') : (listProcesses() ?? possibleNumbers(leader));
}

/** A sandbox can refuse a list of processes, but not to say which session a number is in. */
function possibleNumbers(leader: number): number[] {
  const range = (first: number, length: number): number[] => Array.from({ length }, (_, index) => first + index);
  if (process.platform === 'darwin') return range(1, MACOS_PID_MAX);
  // Linux, where this is tested, has too many to try. It gives them out in rising order, and then starts again.
  return [...new Set([...range(leader, NEARBY_PIDS), ...range(1, NEARBY_PIDS)])];
}

/** Much cheaper than a list of all processes, where the kernel offers it. */
export function descendants(root: number): number[] | undefined {
  const isOffered = hasProcFiles ? readIfAllowed(`/proc/${root}/task/${root}/children`) : listChildren(root);
  if (isOffered === undefined) return undefined;
  const found = [root];
  for (const pid of found) found.push(...childrenOf(pid));
  return found;
}

export function childrenOf(pid: number): number[] {
  if (!hasProcFiles) return listChildren(pid) ?? [];
  return numbersIn(`/proc/${pid}/task`).flatMap((thread) =>
    (readIfAllowed(`/proc/${pid}/task/${thread}/children`) ?? '').split(' ').filter(Boolean).map(Number),
  );
}

/** Which pty is a process's terminal, and whether it is in the foreground there. The fields are those of proc(5). */
export function terminalOf(pid: number): { ptyIndex: number | undefined; isForeground: boolean } {
  const [, , group, , device, foreground] = fieldsOf(pid).map(Number);
  const isPty = ((device >> 8) & 0xfff) === PTY_MAJOR;
  return { ptyIndex: isPty ? (device & 0xff) | ((device >>> 20) << 8) : undefined, isForeground: group === foreground };
}

/** The group that is in the foreground on a process's terminal, where the kernel tells. */
export function foregroundGroupOf(pid: number): number | undefined {
  const group = Number(fieldsOf(pid)[5]);
  return group > 0 ? group : undefined;
}

/** In ticks since the boot, as proc(5) gives it. */
export function startTimeOf(pid: number): string | undefined {
  return fieldsOf(pid)[19];
}

/** The letter that `ps` shows for a process or thread, or nothing where it cannot be had. */
export function stateOf(entry: number | string): string {
  return fieldsOf(entry)[0];
}

/** Whether a process is a copy of another that has started no program of its own, where the kernel tells. */
export function isForkOf(pid: number, original: number): boolean {
  // The stack of a program is put at a new address, and that of a fork is not.
  const identityOf = (one: number): string => `${fieldsOf(one)[25]} ${readIfAllowed(`/proc/${one}/cmdline`)}`;
  return hasProcFiles && identityOf(pid) === identityOf(original);
}

/** What a process does with one of the first 31 signals, unless that is the default. */
export function heeds(pid: number, signal: NodeJS.Signals): 'ignores' | 'catches' | undefined {
  const [ignored, caught] = fieldsOf(pid).slice(30, 32).map(Number);
  const bit = 1 << (constants.signals[signal] - 1);
  return ignored & bit ? 'ignores' : caught & bit ? 'catches' : undefined;
}

/** For a process that has ended, and that its parent has not waited for. */
export function hasDiedOf(pid: number, signal: NodeJS.Signals): boolean {
  return Number(fieldsOf(pid)[49]) === constants.signals[signal];
}

/** Those after the name, which may hold anything. */
function fieldsOf(entry: number | string): string[] {
  const stat = readIfAllowed(`/proc/${entry}/stat`) ?? '';
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}
