// Makes a fresh clone ready: dependencies, libvterm, and the build, or with --for-tests the programs that they drive.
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
const runSource = (...args) => run(process.execPath, '--import=./scripts/typescript/register.js', ...args);
if (!runSource('src/cli/ptyrx.ts', 'setup')) console.error('Going on without libvterm.');

if (process.argv.includes('--for-tests')) runSource('scripts/install-test-programs.js');
else if (!run(process.execPath, 'scripts/build.js')) process.exit(1);
