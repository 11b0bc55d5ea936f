// Which processes there are, how they are related, and what state they are in.
import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../attempt.js';
import { groupOf, sessionOf } from '../ffi/libc.js';
import { hasProcFiles, linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';

const REST_TIMEOUT_MS = 3000;
const PTY_MAJOR = 136;

export function sessionMembers(leader: number): number[] {
  return allProcesses().filter((pid) => sessionOf(pid) === leader && stateOf(pid) !== 'Z');
}

/** A job's process group, and those that its members have started, as `timeout` does. */
export function groupsOfJob(leader: number, group: number): number[] {
  const family = groupMembers(leader, group).flatMap((pid) => descendants(pid) ?? []);
  return [group, ...family.map(groupOf)];
}

/** The live processes of a process group in the session of `leader`. */
export function groupMembers(leader: number, group: number): number[] {
  return (descendants(leader) ?? allProcesses()).filter((pid) => groupOf(pid) === group);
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

function allProcesses(): number[] {
  if (hasProcFiles) return numbersIn('/proc');
  const listing = attempt(() => execFileSync('/bin/ps', ['-axo', 'pid='], { encoding: 'latin1' }));
  return (listing ?? '').split('\n').filter(Boolean).map(Number);
}

/** Much cheaper than a list of all processes, where the kernel offers it. */
export function descendants(root: number): number[] | undefined {
  if (readIfAllowed(`/proc/${root}/task/${root}/children`) === undefined) return undefined;
  const found = [root];
  for (const pid of found) {
    for (const thread of numbersIn(`/proc/${pid}/task`)) {
      const children = readIfAllowed(`/proc/${pid}/task/${thread}/children`) ?? '';
      found.push(...children.split(' ').filter(Boolean).map(Number));
    }
  }
  return found;
}

/** Which pty is a process's terminal, and whether it is in the foreground there. The fields are those of proc(5). */
export function terminalOf(pid: number): { ptyIndex: number | undefined; isForeground: boolean } {
  const [, , group, , device, foreground] = fieldsOf(pid).map(Number);
  const isPty = ((device >> 8) & 0xfff) === PTY_MAJOR;
  return { ptyIndex: isPty ? (device & 0xff) | ((device >>> 20) << 8) : undefined, isForeground: group === foreground };
}

/** The letter that `ps` shows for a process or thread, or nothing where it cannot be had. */
function stateOf(entry: number | string): string {
  return fieldsOf(entry)[0];
}

/** Those after the name, which may hold anything. */
function fieldsOf(entry: number | string): string[] {
  const stat = readIfAllowed(`/proc/${entry}/stat`) ?? '';
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}
