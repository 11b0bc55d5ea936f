// What the scenarios look at from outside. They read /proc, so the soak runs on Linux.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Shell } from 'ptyrx';
import { attempt } from './internals.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MB = 1e6;
export const NOBODY = 65_534;

export const openBash = (options) => Shell.open({ shell: 'bash', startTimeoutMs: 120_000, ...options });

function descriptorCount() {
  return readdirSync('/proc/self/fd').length;
}

/** Zombies included. */
export function children() {
  return readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ').filter(Boolean);
}

/** A zombie that waits for init to collect it is not alive. */
export function isAlive(pid) {
  return /\) [^Z]/.test(attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '');
}

/** Resident and heap megabytes, after the garbage has gone. */
export async function settledMemory() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await new Promise(setImmediate);
  }
  const { rss, heapUsed, external } = process.memoryUsage();
  return { resident: rss / MB, heap: (heapUsed + external) / MB };
}

/** Runs `action`, and checks that this process then has the descriptors that it had, and no child. */
export async function leavingNothing(action) {
  // Node opens a few descriptors for good when it first needs them.
  await (await openBash()).close();
  const before = descriptorCount();
  const result = await action();
  assert.deepEqual({ descriptors: descriptorCount(), children: children() }, { descriptors: before, children: [] });
  return result;
}

export async function assertUsable(shell) {
  const { output, exitCode } = await shell.run('echo ok');
  assert.deepEqual({ output, exitCode }, { output: 'ok\r\n', exitCode: 0 });
}

/** Lets a random time of up to `ms` pass. Timers are too coarse to land inside a race. */
export async function jitter(ms) {
  const end = performance.now() + Math.random() * ms;
  while (performance.now() < end) await new Promise(setImmediate);
}
