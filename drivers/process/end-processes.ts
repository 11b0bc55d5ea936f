import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../attempt.js';
import { groupOf } from '../ffi/libc.js';
import { detachedAmong } from './detached.js';
import { heeds, sessionMembers, stateOf } from './process-table.js';

/** Times are from the start. Those who are still there at `killAtMs` get SIGKILL. */
interface Plan {
  readonly askAtMs: number;
  readonly askWith: readonly NodeJS.Signals[];
  readonly killAtMs: number;
}

const HANG_UP: Plan = { askAtMs: 0, askWith: ['SIGHUP', 'SIGCONT'], killAtMs: 500 };
const AFTER_CLEAN_UP: Plan = { askAtMs: 1000, askWith: ['SIGTERM'], killAtMs: 2000 };
const GIVE_UP_MS = 3000;
/** How long a process that has only just been started gets to detach itself. */
const DETACH_MS = 150;

/** Ends every process on a terminal: SIGHUP, as if its window had been closed, then SIGKILL for those that stay. */
export function endSession(leader: number): Promise<void> {
  return endProcesses(() => sessionMembers(leader), HANG_UP);
}

/** Like `endSession`, but spares what the user has detached from the terminal at `ttyPath`. */
export async function endAttached(leader: number, ttyPath: string): Promise<void> {
  const others = (): number[] => sessionMembers(leader).filter((pid) => pid !== leader);
  const deadline = performance.now() + DETACH_MS;
  while (others().some((pid) => /[RD]/.test(stateOf(pid))) && performance.now() < deadline) await delay(5);
  const spared = new Set<number>();
  const attached = (): number[] => {
    const members = sessionMembers(leader);
    const candidates = members.filter((pid) => pid !== leader);
    for (const pid of detachedAmong(candidates, ttyPath)) spared.add(pid);
    return members.filter((pid) => !spared.has(pid));
  };
  // A shell passes its SIGHUP on to all its jobs, so it gets none if that would end one that is spared.
  if (attached().includes(leader) && [...spared].some((pid) => heeds(pid, 'SIGHUP') !== 'ignores'))
    sendSignal(leader, 'SIGKILL');
  await endProcesses(attached, HANG_UP);
}

/** Ends process groups and single processes of the session of `leader`, after a second in which they may be cleaning up. */
export function endGroups(leader: number, groups: ReadonlySet<number>, pids?: ReadonlySet<number>): Promise<void> {
  return endProcesses(
    () => sessionMembers(leader).filter((pid) => groups.has(groupOf(pid)) || pids?.has(pid)),
    AFTER_CLEAN_UP,
  );
}

/** Signals a shell's foreground job, and makes the shell drop the rest of its command. False if the shell is closed to us. */
export function forceJob(shell: number, targets: readonly number[], signal: NodeJS.Signals): boolean {
  // The shell is held meanwhile, or it would start the command's next job before it hears of the interrupt.
  const isHeld = sendSignal(shell, 'SIGSTOP');
  for (const target of targets) sendSignal(target, signal);
  sendSignal(shell, 'SIGINT');
  sendSignal(shell, 'SIGCONT');
  return isHeld;
}

/** A negative `target` is a process group. Returns whether the signal was sent. */
export function sendSignal(target: number, signal: NodeJS.Signals): boolean {
  return attempt(() => process.kill(target, signal)) ?? false;
}

/** Gives up on a process that we may not signal, such as a child of sudo. */
async function endProcesses(list: () => number[], { askAtMs, askWith, killAtMs }: Plan): Promise<void> {
  const startedAt = performance.now();
  let hasAsked = false;
  // The kernel reports the end of our own children only, so the others are polled.
  for (let pause = 1, members = list(); members.length > 0; pause = Math.min(pause * 2, 32), members = list()) {
    const elapsed = performance.now() - startedAt;
    if (!hasAsked && elapsed >= askAtMs) {
      hasAsked = true;
      for (const pid of members) for (const signal of askWith) sendSignal(pid, signal);
    }
    if (elapsed > killAtMs) for (const pid of members) sendSignal(pid, 'SIGKILL');
    if (elapsed > GIVE_UP_MS) return;
    await delay(pause);
  }
}
