// For the tests that try what is built: the executables, the examples and the docs. Importing this builds it if it must.
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import koffi from 'koffi';
import { execute, ROOT } from './system.js';

export const PTYRX = join(ROOT, 'dist/src/cli/ptyrx.js');
/** The package's executable, where the keeper's client is bundled. Coverage counts only the modules, above. */
export const PTYRX_BIN = join(ROOT, 'dist/ptyrx.cjs');
export const VTERMDRIVER = join(ROOT, 'dist/vtermdriver.cjs');

const EXCLUSIVE = 2;
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;

function isStale() {
  const sources = ['src', 'operators', 'drivers', 'scripts'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
  );
  // The build makes this file executable last of all.
  return Math.max(...sources.map(changedAt)) >= changedAt(PTYRX);
}

// Test files run side by side. The kernel lifts this lock however its holder ends.
const lock = openSync(join(ROOT, 'scripts/build.js'), 'r');
koffi.load(null).func('int flock(int, int)')(lock, EXCLUSIVE);
if (isStale()) execFileSync(process.execPath, [join(ROOT, 'scripts/build.js')], { stdio: 'inherit' });
closeSync(lock);

/** Runs an ES module that imports the built package by its name, as a user's program does. */
export function runBuilt(source, options = {}) {
  return execute(process.execPath, ['--input-type=module', '-e', source], { cwd: ROOT, ...options });
}
