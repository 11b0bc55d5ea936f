import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { inlineFiles, LOAD_XTERM, manifest, NODE, VIEWER } from './settings.js';

const BUNDLE = 'dist/vtermdriver-bundle.cjs';

/** A module for each source file: a subcommand loads only its own, and c8 miscounts a file made from many. */
export async function buildPtyrx() {
  const sources = ['src', 'operators', 'drivers']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith('.ts') && path !== 'src/cli/vtermdriver.ts' && !path.startsWith(`${VIEWER}/`));
  const settings = { bundle: false, format: 'esm', sourcemap: true, outdir: 'dist', plugins: [inlineFiles] };
  await build({ ...NODE, ...settings, entryPoints: sources });
  cpSync(LOAD_XTERM, `dist/${LOAD_XTERM}`);
  await buildFront();
}

/** An agent starts `ptyrx shell` for each step. So the parser and the keeper's client are one file, which imports the rest. */
function buildFront() {
  return build({
    ...NODE,
    entryPoints: ['src/cli/ptyrx.ts'],
    outfile: manifest.bin.ptyrx,
    format: 'cjs',
    minifyWhitespace: true,
    footer: { js: '// This file includes commander (MIT).' },
    plugins: [inlineFiles, onlyTheClient],
  });
}

const onlyTheClient = {
  name: 'only-the-client',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' && path !== './shell.js'
        ? { path: `./${relative('.', join(resolveDir, path))}`, external: true }
        : undefined,
    );
    // commander needs it only for subcommands that are programs of their own, and it is slow to load.
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('commander') ? { path, namespace: 'unused' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/** One file with its bytecode beside it, because it must start quickly. */
export async function buildVtermdriver() {
  await build({ ...NODE, entryPoints: ['src/cli/vtermdriver-loader.cts'], outfile: manifest.bin.vtermdriver });
  await build({
    ...NODE,
    entryPoints: ['src/cli/vtermdriver.ts'],
    outfile: BUNDLE,
    format: 'cjs',
    minifyWhitespace: true,
    external: ['@xterm/*'],
    // RxJS's ES2015 build, from which what is not used can be dropped.
    alias: { rxjs: './node_modules/rxjs/dist/esm/index.js' },
    define: { 'import.meta.url': '__filename' },
    banner: { js: '(function (require, __filename) {' },
    footer: { js: '})\n// This file includes parts of RxJS (Apache-2.0), tslib (0BSD) and fastest-levenshtein (MIT).' },
    plugins: [inlineFiles],
  });

  // V8 saves only the functions that it has compiled, and accepts the result only under the flags that it started with.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(BUNDLE, 'latin1'));
  setFlagsFromString('--lazy');
  writeFileSync(`${BUNDLE}.${process.versions.v8}-${process.arch}.cache`, script.createCachedData());
}
