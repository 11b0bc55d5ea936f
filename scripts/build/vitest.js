// vitest is an ES module only, so `ptyrx/vitest` is one too. It takes all else from the library's entries.
import { basename } from 'node:path';
import { build } from 'esbuild';
import { NODE } from './settings.js';

export const VITEST_SOURCE = 'src/vitest.ts';
/** Built as entries of the library, but not exported by the package. */
export const VITEST_PARTS = { 'launch-fixture': 'src/runners/launch-fixture.ts' };

export async function buildVitestEntry() {
  await build({
    ...NODE,
    format: 'esm',
    entryPoints: [VITEST_SOURCE],
    outfile: 'dist/vitest.mjs',
    plugins: [toEntries],
  });
}

const toEntries = {
  name: 'to-entries',
  setup: (build) =>
    build.onResolve({ filter: /./ }, ({ path, kind }) => {
      if (kind === 'entry-point') return undefined;
      return { path: path.startsWith('.') ? `./${basename(path, '.js')}.mjs` : path, external: true };
    }),
};
