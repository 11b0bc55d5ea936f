// npm run check-package [-- --git]
// Installs the tarball, or the last commit, into an empty folder without libvterm, and uses it as a user would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const TYPED_USE = `
import { commands, fromPty, Shell } from 'ptyrx';
import { map } from 'rxjs';
await using shell = await Shell.open();
export const code: number = (await shell.run('true')).exitCode;
export const outputs$ = fromPty('bash').pipe(commands(), map(({ output }) => output.length));
// @ts-expect-error: a command is a string
shell.run(1);
`;

const folder = mkdtempSync(join(tmpdir(), 'ptyrx-package-'));
const env = { ...process.env, PTYRX_LIBVTERM: join(folder, 'no-libvterm'), PTYRX_ENGINE: '' };
const run = (file, args, cwd = folder) =>
  execFileSync(file, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function pack() {
  const [{ filename, files }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', folder], ROOT));
  const belongs = /^(LICENSE|README\.md|package\.json|dist\/.*\.(c?js|js\.map|d\.ts|cache|bash|zsh|fish|ps1))$/;
  assert.deepEqual(
    files.map(({ path }) => path).filter((path) => !belongs.test(path)),
    [],
  );
  return join(folder, filename);
}

try {
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(ROOT)}` : pack();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source]);
  const installed = readdirSync(join(folder, 'node_modules'), { recursive: true });
  assert.deepEqual(
    installed.filter((path) => path.endsWith('.o')),
    [],
    'nothing was compiled',
  );

  assert.match(run('node_modules/.bin/ptyrx', ['doctor']), /Engine: xterm/);
  assert.match(run('node_modules/.bin/vtermdriver', ['--help']), /^Usage: vtermdriver/);
  // It uses a Shell, a Terminal and both executables.
  cpSync(join(ROOT, 'bench/soak/smoke.js'), join(folder, 'smoke.js'));
  run(process.execPath, ['smoke.js']);

  writeFileSync(join(folder, 'use.ts'), TYPED_USE);
  const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
  execFileSync(join(ROOT, 'node_modules/.bin/tsc'), [...flags, 'use.ts'], { cwd: folder, stdio: 'inherit' });
  console.log('The package installs and works.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
