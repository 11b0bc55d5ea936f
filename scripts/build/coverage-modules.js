// c8 miscounts a file that is made from many. So while it counts, the tests run ptyrx from a module for each source file.
import { cpSync, readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { inlineFiles, LOAD_XTERM, NODE } from './settings.js';

const outdir = 'coverage/modules';
const entryPoints = ['src', 'operators', 'drivers']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith('.ts'));

cpSync(LOAD_XTERM, `${outdir}/${LOAD_XTERM}`);
await build({ ...NODE, entryPoints, outdir, bundle: false, format: 'esm', sourcemap: true, plugins: [inlineFiles] });
