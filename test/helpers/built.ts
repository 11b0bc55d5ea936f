// For the tests that try what is built: the executables, the examples and the docs. Importing this builds it if it must.
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import koffi from 'koffi';
import { execute, ROOT } from './system.js';

export const PTYRX_BIN = join(ROOT, 'dist/ptyrx.cjs');
/** While coverage is counted, this is the same program with a module for each source file. */
export const PTYRX = process.env.NODE_V8_COVERAGE ? join(ROOT, 'coverage/modules/src/cli/ptyrx.js') : PTYRX_BIN;
export const VTERMDRIVER = join(ROOT, 'dist/vtermdriver.cjs');

const EXCLUSIVE = 2;
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;

function update(output, script) {
  const sources = ['src', 'operators', 'drivers', 'scripts'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
  );
  if (Math.max(...sources.map(changedAt)) >= changedAt(output))
    execFileSync(process.execPath, [script], { cwd: ROOT, stdio: 'inherit' });
}

// Test files run side by side. The kernel lifts this lock however its holder ends.
const lock = openSync(join(ROOT, 'scripts/build.js'), 'r');
koffi.load(null).func('int flock(int, int)')(lock, EXCLUSIVE);
// The build makes this file executable last of all.
update(VTERMDRIVER, 'scripts/build.js');
if (PTYRX !== PTYRX_BIN) update(PTYRX, 'scripts/build/coverage-modules.js');
closeSync(lock);

/** Runs an ES module that imports the built package by its name, as a user's program does. */
export function runBuilt(source, options = {}) {
  return execute(process.execPath, ['--input-type=module', '-e', source], { cwd: ROOT, ...options });
}
