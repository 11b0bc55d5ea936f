// Makes dist/: the declarations, the library for both kinds of module, and the two executables.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildDeclarations } from './build/declarations.js';
import { buildExecutable } from './build/executables.js';
import { buildLibrary } from './build/library.js';
import { entryPoints, manifest } from './build/settings.js';
import { buildVitestEntry, VITEST_PARTS, VITEST_SOURCE } from './build/vitest.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
await Promise.all([
  buildDeclarations({ ...entryPoints(), vitest: VITEST_SOURCE }),
  buildVitestEntry(),
  Promise.all([
    buildLibrary({ ...entryPoints(), ...VITEST_PARTS }),
    ...Object.keys(manifest.bin).map(buildExecutable),
  ]).then((inputs) => writeLicenses(inputs.flat())),
]);
for (const executable of Object.values(manifest.bin)) chmodSync(executable, 0o755);

/** Collects the licence of each package that has a file in a bundle. */
function writeLicenses(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
  });
  writeFileSync('dist/licenses.txt', notices.join('\n'));
}
