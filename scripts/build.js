// Makes dist/: the declarations, the library for both kinds of module, and the two executables.
import { chmodSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildDeclarations } from './build/declarations.js';
import { buildPtyrx, buildVtermdriver } from './build/executables.js';
import { buildLibrary } from './build/library.js';
import { entryPoints, manifest } from './build/settings.js';
import { buildVitestEntry, VITEST_PARTS, VITEST_SOURCE } from './build/vitest.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
await Promise.all([
  buildDeclarations({ ...entryPoints(), vitest: VITEST_SOURCE }),
  buildLibrary({ ...entryPoints(), ...VITEST_PARTS }),
  buildVitestEntry(),
  buildPtyrx(),
  buildVtermdriver(),
]);
for (const executable of [manifest.bin.vtermdriver, manifest.bin.ptyrx, 'dist/src/cli/ptyrx.js'])
  chmodSync(executable, 0o755);
