// npm run check-package [-- --git]
// Installs the tarball, or the last commit, into an empty folder without libvterm, and uses it as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MAX_PACKAGES = 25;
const NATIVE = ['koffi', 'node-pty', '@resvg/resvg-js'];
const BELONGS =
  /^(LICENSE|CHANGELOG\.md|README\.md|package\.json|docs\/.*|dist\/(.*\.([cm]?js|d\.[cm]?ts|cache)|licenses\.txt|types\/package\.json))$/;

const parent = mkdtempSync(join(tmpdir(), 'ptyrx-package-'));
const folder = join(parent, 'installed');
const env = { ...process.env, PTYRX_LIBVTERM: join(folder, 'no-libvterm'), PTYRX_ENGINE: '' };
const run = (file, args, cwd = folder) =>
  execFileSync(file, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], timeout: 600_000 });
const install = (...what) => run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', ...what]);

try {
  for (const check of [installation, executables, types, modules, bundles, bun, jest, vitest, playwright, pictures]) {
    check();
    console.log(`ok ${check.name}`);
  }
} finally {
  rmSync(parent, { recursive: true, force: true });
}

function installation() {
  cpSync(join(ROOT, 'scripts/check-package'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  install(process.argv.includes('--git') ? `git+${pathToFileURL(ROOT)}` : pack());
  const files = readdirSync(join(folder, 'node_modules'), { recursive: true });
  assert.deepEqual(
    files.filter((path) => path.endsWith('.o')),
    [],
    'nothing was compiled',
  );
  assert.ok(files.includes('ptyrx/docs/api.md'), 'the docs are installed');
  const packages = run('npm', ['ls', '--all', '--parseable']).trim().split('\n').slice(1);
  console.log(`${packages.length} packages`);
  assert.ok(packages.length <= MAX_PACKAGES, packages.join('\n'));
}

function executables() {
  assert.match(run('node_modules/.bin/ptyrx', ['doctor']), /Engine: builtin. vtermdriver uses xterm/);
  assert.match(run('node_modules/.bin/vtermdriver', ['--help']), /^Usage: vtermdriver/);
  // It uses a Shell, a Terminal and both executables.
  cpSync(join(ROOT, 'bench/soak/smoke.js'), join(folder, 'smoke.mjs'));
  run(process.execPath, ['smoke.mjs']);
}

function types() {
  cpSync(join(folder, 'typed.mts'), join(folder, 'typed.cts'));
  writeFileSync(
    join(folder, 'mixed.mts'),
    "import { Shell } from 'ptyrx'; import { use } from './typed.cjs'; use(await Shell.open());",
  );
  // Under node16, as on Node 20.5, CommonJS cannot load an ES module.
  typeCheck('node16', 'typed.mts', 'mixed.mts');
}

function modules() {
  for (const node of [process.execPath, obtain('node 20.5')]) {
    for (const file of ['by-import.mjs', 'by-require.cjs']) runJob(node, file);
  }
}

/** They run where nothing but the native packages is installed. */
function bundles() {
  const apart = join(parent, 'bundled');
  mkdirSync(apart);
  for (const name of [...NATIVE, '@koromix'].map((each) => join('node_modules', each))) {
    if (existsSync(join(folder, name))) cpSync(join(folder, name), join(apart, name), { recursive: true });
  }
  for (const source of ['by-import.mjs', 'by-require.cjs']) {
    for (const [format, file] of Object.entries({ cjs: 'bundle.cjs', esm: 'bundle.mjs' })) {
      const settings = { bundle: true, platform: 'node', format, external: NATIVE };
      const { warnings } = buildSync({ ...settings, entryPoints: [join(folder, source)], outfile: join(folder, file) });
      assert.deepEqual(warnings, []);
      renameSync(join(folder, file), join(apart, file));
      runJob(process.execPath, file, apart);
    }
  }
}

function bun() {
  for (const file of ['by-import.mjs', 'by-require.cjs']) runJob(obtain('bun'), file);
}

/** The executable has to find the optional packages beside it. This comes last, as the others expect them missing. */
function pictures() {
  const ptyrx = 'node_modules/.bin/ptyrx';
  run(ptyrx, ['record', 'hi.cast', '--', 'echo', 'hi']);
  assert.match(run(ptyrx, ['screen', '--emulator', 'xtermjs', 'hi.cast']), /^hi/);
  const [png, gif] = [
    ['screen', '--png', 'hi.png', 'hi.cast'],
    ['render', 'hi.cast', 'hi.gif'],
  ];
  for (const args of [png, gif]) assert.match(String(spawnSync(ptyrx, args, { cwd: folder }).stderr), /npm install/);
  install('@resvg/resvg-js', 'gifenc@1.0.3', 'dejavu-fonts-ttf');
  for (const args of [png, gif]) run(ptyrx, args);
  for (const file of ['hi.png', 'hi.gif']) assert.ok(existsSync(join(folder, file)), file);
}

/** Each test file loads ptyrx anew, over native modules that the process loads only once. */
function jest() {
  install('jest@30');
  for (const name of ['first', 'second']) cpSync(join(folder, 'under-jest.cjs'), join(folder, `${name}.test.js`));
  run('node_modules/.bin/jest', ['--runInBand', 'first', 'second']);
}

/** `npm test` has vitest 4. The next one needs Node 22. */
function vitest() {
  install('vitest@5');
  for (const file of ['under-vitest.test.mts', 'extends-vitest.mts']) typeCheck('nodenext', file);
  const suite = ['node_modules/vitest/vitest.mjs', 'run', 'under-vitest'];
  for (const flags of [['-u'], ['--update=none']]) run(obtain('node 22'), [...suite, ...flags]);
}

function playwright() {
  install('@playwright/test');
  typeCheck('nodenext', 'under-playwright.spec.mts');
  const test = (...flags) => run('node_modules/.bin/playwright', ['test', 'under-playwright', ...flags]);
  const failsWith = (pattern) => assert.throws(test, ({ stdout }) => pattern.test(stdout));
  failsWith(/A snapshot doesn't exist/);
  test();
  const snapshots = join(folder, 'under-playwright.spec.mts-snapshots');
  writeFileSync(join(snapshots, readdirSync(snapshots)[0]), 'stale');
  failsWith(/waiting for the stored snapshot.*under-playwright\.spec\.mts:12/s);
  test('-u');
  test();
}

function typeCheck(module, ...files) {
  const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', module];
  execFileSync(join(ROOT, 'node_modules/.bin/tsc'), [...flags, ...files], { cwd: folder, stdio: 'inherit' });
}

function pack() {
  const [{ filename, files }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', folder], ROOT));
  assert.deepEqual(
    files.map(({ path }) => path).filter((path) => !BELONGS.test(path)),
    [],
  );
  return join(folder, filename);
}

function obtain(name) {
  const path = run(process.execPath, ['--import=tsx', 'scripts/install-test-programs.js', name], ROOT).trim();
  assert.ok(path, `${name} could not be installed`);
  return path;
}

function runJob(runtime, file, cwd) {
  assert.equal(run(runtime, [file], cwd), 'done\n', `${runtime} ${file}`);
}
