import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../attempt.js';
import { groupOf, sessionOf } from '../ffi/libc.js';
import { hasProcFiles, linkIfAllowed, numbersIn, readIfAllowed } from './proc-files.js';

/** A signal, and how long after the start it is sent. */
type Step = readonly [atMs: number, signal: NodeJS.Signals];

const GIVE_UP_MS = 3000;

/** Ends every process on a terminal: SIGHUP, as if its window had been closed, then SIGKILL for those that stay. */
export function endSession(leader: number): Promise<void> {
  return endProcesses(
    () => sessionMembers(leader),
    [
      [0, 'SIGHUP'],
      [0, 'SIGCONT'],
    ],
    500,
  );
}

/** Ends process groups of the session of `leader`, after a second in which they may be cleaning up. */
export function endGroups(leader: number, groups: ReadonlySet<number>): Promise<void> {
  const members = (): number[] => sessionMembers(leader).filter((pid) => groups.has(groupOf(pid)));
  return endProcesses(members, [[1000, 'SIGTERM']], 2000);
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
  const deadline = performance.now() + GIVE_UP_MS;
  // One look can miss work that is passed from thread to thread.
  for (let calmLooks = 0; calmLooks < 3 && performance.now() < deadline; calmLooks = isBusy() ? 0 : calmLooks + 1) {
    await delay(hasProcFiles ? 2 : 30);
  }
}

/** A negative `target` is a process group. Returns whether the signal was sent. */
export function sendSignal(target: number, signal: NodeJS.Signals): boolean {
  return attempt(() => process.kill(target, signal)) ?? false;
}

/** Gives up on a process that we may not signal, such as a child of sudo. */
async function endProcesses(list: () => number[], steps: Step[], killAfterMs: number): Promise<void> {
  const startedAt = performance.now();
  // The kernel reports the end of our own children only, so the others are polled.
  for (let pause = 1, members = list(); members.length > 0; pause = Math.min(pause * 2, 32), members = list()) {
    const elapsed = performance.now() - startedAt;
    const due = steps.splice(0, steps.filter(([atMs]) => atMs <= elapsed).length).map(([, signal]) => signal);
    if (elapsed > killAfterMs) due.push('SIGKILL');
    for (const pid of members) for (const signal of due) sendSignal(pid, signal);
    if (elapsed > GIVE_UP_MS) return;
    await delay(pause);
  }
}

function sessionMembers(leader: number): number[] {
  return allProcesses().filter((pid) => sessionOf(pid) === leader && stateOf(pid) !== 'Z');
}

function allProcesses(): number[] {
  if (hasProcFiles) return numbersIn('/proc');
  const listing = attempt(() => execFileSync('/bin/ps', ['-axo', 'pid='], { encoding: 'latin1' }));
  return (listing ?? '').split('\n').filter(Boolean).map(Number);
}

/** Much cheaper than a list of all processes, where the kernel offers it. */
function descendants(root: number): number[] | undefined {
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

/** The letter that `ps` shows for a process or thread, or nothing where it cannot be had. */
function stateOf(entry: number | string): string {
  const stat = readIfAllowed(`/proc/${entry}/stat`);
  return stat?.[stat.lastIndexOf(')') + 2] ?? '';
}
