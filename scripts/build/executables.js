// An executable is split into chunks at each `import()`, so a subcommand loads only what it needs, from a few files.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform } from 'esbuild';
import { inlineFiles, NODE } from './settings.js';

/** Builds src/cli/NAME.ts as dist/NAME.cjs, and gives the paths of the files that went into it. */
export async function buildExecutable(name) {
  const { outputFiles, metafile } = await build({
    ...NODE,
    entryPoints: { main: `src/cli/${name}.ts` },
    format: 'esm',
    splitting: true,
    outdir: `dist/${name}`,
    outExtension: { '.js': '.cjs' },
    write: false,
    metafile: true,
    external: ['@xterm/*'],
    // This is RxJS's ES2015 build, from which what is not used can be dropped.
    alias: { rxjs: './node_modules/rxjs/dist/esm/index.js' },
    plugins: [inlineFiles, commanderWithoutChildren],
  });
  mkdirSync(`dist/${name}`, { recursive: true });
  for (const { path, text } of outputFiles) await writeChunk(`dist/${name}/${basename(path)}`, text);
  await build({ ...NODE, entryPoints: ['src/cli/loader.cts'], outfile: `dist/${name}.cjs` });
  return Object.keys(metafile.inputs);
}

/** esbuild splits only ES modules, and V8's cache serves only scripts. So a chunk becomes a function for the loader. */
async function writeChunk(path, esModule) {
  const { code } = await transform(esModule.replace(/^#!.*/, ''), {
    format: 'cjs',
    target: NODE.target,
    minifyWhitespace: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'executableUrl' },
    banner: '(function (require, module, executableUrl) { "use strict";',
    footer: '})',
  });
  writeFileSync(path, code);
  // V8 saves only the functions that it has compiled, and accepts the result only under the flags that it started with.
  setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(path, 'utf8'));
  setFlagsFromString('--lazy');
  writeFileSync(`${path}.${process.versions.v8}-${process.arch}.cache`, script.createCachedData());
}

/** commander needs `child_process` only for subcommands that are programs of their own, and it is slow to load. */
const commanderWithoutChildren = {
  name: 'commander-without-children',
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes('node_modules/commander/') ? { path, namespace: 'unused' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};
