// The library is CommonJS, with a thin ES module over each entry, so `require` and `import` share one copy of each class.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { inlineFiles, LOAD_XTERM, manifest, NODE } from './settings.js';

const STAGE = 'dist-stage';
/** These are ES modules, which `require` cannot load. */
const INLINED = ['get-east-asian-width', 'unicode-segmenter'];

/** Gives the paths of the files that went into the library. */
export async function buildLibrary(entryPoints) {
  // esbuild splits shared code into chunks for ES modules only, so each file is converted afterwards.
  rmSync(STAGE, { recursive: true, force: true });
  const { metafile } = await build({
    ...NODE,
    format: 'esm',
    splitting: true,
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
      (name) => !INLINED.includes(name),
    ),
    entryPoints,
    outdir: STAGE,
    outExtension: { '.js': '.cjs' },
    metafile: true,
    plugins: [inlineFiles, keepXtermApart, rxjsByModule],
  });
  await build({
    ...NODE,
    entryPoints: Object.keys(metafile.outputs).filter((path) => path.endsWith('.cjs')),
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    define: { 'import.meta.url': 'hostLocation' },
    banner: { js: "const { location: hostLocation } = require('./host.cjs');" },
    plugins: [builtinsFromHost],
  });
  rmSync(STAGE, { recursive: true });

  for (const name of Object.keys(entryPoints)) {
    const names = metafile.outputs[`${STAGE}/${name}.cjs`].exports.join(', ');
    writeFileSync(`dist/${name}.mjs`, `import './host.mjs';\nexport { ${names} } from './${name}.cjs';\n`);
  }
  cpSync('scripts/build/host', 'dist', { recursive: true });
  cpSync(LOAD_XTERM, 'dist/load-xterm.cjs');
  return Object.keys(metafile.inputs);
}

/** esbuild would disguise the `require` calls in this file, and a user's bundler has to see them. */
const keepXtermApart = {
  name: 'keep-xterm-apart',
  setup: (build) =>
    build.onResolve({ filter: /\/load-xterm\.cjs$/ }, () => ({ path: './load-xterm.cjs', external: true })),
};

/**
 * RxJS's index loads all its 220 files, and we need a third. Its package exports each of them too, and they are the very
 * modules that the index gives to our users.
 */
const rxjsByModule = {
  name: 'rxjs-by-module',
  setup(build) {
    build.onResolve({ filter: /^rxjs$/ }, ({ path }) => ({ path, namespace: 'rxjs', sideEffects: false }));
    // A module between, since esbuild drops no external import, however unused.
    build.onResolve({ filter: /^\.\/internal\//, namespace: 'rxjs' }, ({ path }) => ({
      path,
      namespace: 'rxjs',
      sideEffects: false,
    }));
    build.onLoad({ filter: /./, namespace: 'rxjs' }, ({ path }) => {
      const index = readFileSync('node_modules/rxjs/dist/esm/index.js', 'utf8').match(/^export {.*/gm);
      const own = index.filter((line) => line.includes(`'${path}'`));
      return { contents: (path === 'rxjs' ? index : own.map((line) => line.replace("'./", "'rxjs/"))).join('\n') };
    });
  },
};

const builtinsFromHost = {
  name: 'builtins-from-host',
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path, kind }) => {
      if (kind === 'entry-point') return undefined;
      return path.startsWith('node:') ? { path, namespace: 'builtin' } : { path, external: true };
    });
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = require('./host.cjs').deferred('${path}');`,
    }));
    // The staged files are ES modules that already have their final names.
    build.onLoad({ filter: /\.cjs$/, namespace: 'file' }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'js',
    }));
  },
};
