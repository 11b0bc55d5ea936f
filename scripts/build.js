// Compiles the library and `ptyrx`, copies the shell scripts, and bundles `vtermdriver`, which must start quickly.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
cpSync('drivers/shell/scripts', 'dist/drivers/shell/scripts', { recursive: true });

buildSync({
  entryPoints: ['dist/src/cli/vtermdriver.js'],
  outfile: 'dist/vtermdriver.cjs',
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // RxJS's ES2015 build, from which what is not used can be dropped.
  alias: { rxjs: './node_modules/rxjs/dist/esm/index.js' },
  define: { 'import.meta.url': '__filename' },
  legalComments: 'eof',
  footer: { js: '// This file includes parts of RxJS (Apache-2.0), tslib (0BSD) and fastest-levenshtein (MIT).' },
  logLevel: 'warning',
});
for (const unbundled of ['js', 'd.ts']) rmSync(`dist/src/cli/vtermdriver.${unbundled}`);
for (const executable of ['dist/vtermdriver.cjs', 'dist/src/cli/ptyrx.js']) chmodSync(executable, 0o755);
