import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../attempt.js';
import { groupOf, sessionOf } from '../ffi/libc.js';
import { hasProcFiles, numbersIn, readIfAllowed } from './proc-files.js';

const HANG_UP_GRACE_MS = 500;
const GIVE_UP_MS = 3000;

/**
 * Ends every process on a terminal: SIGHUP, as if its window had been closed, then SIGKILL for those that stay.
 * Gives up on one that we may not signal, such as a child of sudo.
 */
export async function endSession(leader: number): Promise<void> {
  const startedAt = performance.now();
  let members = sessionMembers(leader);
  for (const pid of members) {
    sendSignal(pid, 'SIGHUP');
    sendSignal(pid, 'SIGCONT');
  }
  // The kernel reports the end of our own children only, so the others are polled.
  for (let pause = 1; members.length > 0; pause = Math.min(pause * 2, 32)) {
    const elapsed = performance.now() - startedAt;
    if (elapsed > HANG_UP_GRACE_MS) for (const pid of members) sendSignal(pid, 'SIGKILL');
    if (elapsed > GIVE_UP_MS) return;
    await delay(pause);
    members = sessionMembers(leader);
  }
}

/** The live processes of a process group in the session of `leader`. */
export function groupMembers(leader: number, group: number): number[] {
  return (descendants(leader) ?? allProcesses()).filter((pid) => groupOf(pid) === group);
}

/** A negative `target` is a process group. Returns whether the signal was sent. */
export function sendSignal(target: number, signal: NodeJS.Signals): boolean {
  return attempt(() => process.kill(target, signal)) ?? false;
}

function sessionMembers(leader: number): number[] {
  return allProcesses().filter((pid) => sessionOf(pid) === leader && !isZombie(pid));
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

function isZombie(pid: number): boolean {
  const stat = readIfAllowed(`/proc/${pid}/stat`);
  return stat?.[stat.lastIndexOf(')') + 2] === 'Z';
}
