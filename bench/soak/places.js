import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { Worker } from 'node:worker_threads';
import { NOBODY, ROOT } from './probes.js';

const SMOKE = 'bench/soak/smoke.js';

function smoke({ node = process.execPath, cwd = ROOT, env, ...options } = {}) {
  execFileSync(node, [SMOKE], { cwd, env: { ...process.env, ...env }, stdio: 'inherit', ...options });
}

/** Runs the smoke test from a copy of the package and of Node that anyone can read, in a folder with an awkward name. */
function smokeFromCopy(options) {
  const folder = mkdtempSync(join(tmpdir(), "it's a $folder é "));
  chmodSync(folder, 0o777);
  const dependencies = String(execFileSync('npm', ['ls', '--omit=dev', '--all', '--parseable'], { cwd: ROOT }));
  const paths = dependencies
    .trim()
    .split('\n')
    .slice(1)
    .map((path) => relative(ROOT, path));
  for (const path of [...paths, 'node_modules/rxjs', 'node_modules/tslib', 'dist', 'package.json', SMOKE]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  cpSync(process.execPath, join(folder, 'node'));
  smoke({ node: join(folder, 'node'), cwd: folder, env: { HOME: folder, TMPDIR: folder }, ...options });
  rmSync(folder, { recursive: true });
}

function smokeOn(name) {
  const install = ['--import=tsx', 'scripts/install-test-programs.js', name];
  // tsx would leave its cache in the temporary folder.
  const env = { ...process.env, TSX_DISABLE_CACHE: '1' };
  const node = String(execFileSync(process.execPath, install, { cwd: ROOT, env })).trim();
  assert.ok(node || process.env.CI !== 'true', `${name} could not be installed`);
  if (!node) return `skipped: needs ${name}`;
  smoke({ node });
  return String(execFileSync(node, ['--version']));
}

export const pathWithSpaces = () => smokeFromCopy();
export const notRoot = () => smokeFromCopy(process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {});
export const plainLocale = () => smoke({ env: { LANG: 'C', LC_ALL: 'C' } });
export const node22 = () => smokeOn('node 22');
export const node24 = () => smokeOn('node 24');

export function gVisor() {
  const sandbox = ['--network=none', 'do'];
  if (spawnSync('runsc', [...sandbox, 'true']).status !== 0) return 'skipped: needs a runsc that can run here';
  for (const script of ['examples/tour.js', 'bench/soak/sandboxed.js']) {
    // Through pipes, because runsc writes to a file from its start.
    execFileSync('runsc', [...sandbox, process.execPath, script], { cwd: ROOT, timeout: 120_000 });
  }
}

export async function workerThreads() {
  const run = () => once(new Worker(join(ROOT, SMOKE)), 'exit');
  assert.deepEqual(await Promise.all([run(), run()]), [[0], [0]]);
  // The native modules must also load again after the threads that first loaded them have gone.
  assert.deepEqual(await run(), [0]);
  await import('./smoke.js');
}
