// Compiles the library and `ptyrx`, copies the shell scripts, and bundles `vtermdriver`, which must start quickly.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { buildSync } from 'esbuild';

const BUNDLE = 'dist/vtermdriver-bundle.cjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
cpSync('drivers/shell/scripts', 'dist/drivers/shell/scripts', { recursive: true });

buildSync({
  entryPoints: ['dist/src/cli/vtermdriver.js'],
  outfile: BUNDLE,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minifyWhitespace: true,
  // RxJS's ES2015 build, from which what is not used can be dropped.
  alias: { rxjs: './node_modules/rxjs/dist/esm/index.js' },
  define: { 'import.meta.url': '__filename' },
  banner: { js: '(function (require, __filename) {' },
  footer: { js: '})\n// This file includes parts of RxJS (Apache-2.0), tslib (0BSD) and fastest-levenshtein (MIT).' },
  logLevel: 'warning',
});

// V8 saves only the functions that it has compiled, and accepts the result only under the flags that it started with.
setFlagsFromString('--no-lazy');
const script = new Script(readFileSync(BUNDLE, 'latin1'));
setFlagsFromString('--lazy');
writeFileSync(`${BUNDLE}.${process.versions.v8}-${process.arch}.cache`, script.createCachedData());

renameSync('dist/src/cli/vtermdriver-loader.cjs', 'dist/vtermdriver.cjs');
for (const used of ['.js', '.js.map', '.d.ts', '-loader.d.cts', '-loader.cjs.map'])
  rmSync(`dist/src/cli/vtermdriver${used}`);
for (const executable of ['dist/vtermdriver.cjs', 'dist/src/cli/ptyrx.js']) chmodSync(executable, 0o755);
