// Makes a fresh clone ready: dependencies, build, libvterm, and with --test-programs the programs that the tests drive.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(file, ...args) {
  return spawnSync(file, args, { stdio: ['ignore', 2, 2] }).status === 0;
}

const installed = 'node_modules/.package-lock.json';
const isCurrent = existsSync(installed) && statSync(installed).mtimeMs >= statSync('package-lock.json').mtimeMs;
// Every native dependency ships its binary in its package, so no install script is needed.
if (!isCurrent && !run('npm', 'ci', '--ignore-scripts', '--include=dev')) process.exit(1);
if (!run(process.execPath, 'scripts/build.js')) process.exit(1);
if (!run(process.execPath, 'dist/src/cli/ptyrx.js', 'setup')) console.error('Going on with the embedded engine.');

if (process.argv.includes('--test-programs')) (await import('./test-programs.js')).installTestPrograms();
