// One set of declarations, marked as CommonJS, serves both kinds of module, so a class is the same type in each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const TYPES = 'dist/types';
/** Any package but RxJS may declare its classes twice, once for each kind of module. */
const DUAL_PACKAGE = /(from|import|module) '(?!\.|node:|rxjs')/;

export async function buildDeclarations(entryPoints) {
  const flags = ['--emitDeclarationOnly', '--outDir', TYPES];
  const tsc = spawn(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  const [code] = await once(tsc, 'exit');
  if (code !== 0) throw new Error('tsc failed.');
  writeFileSync(`${TYPES}/package.json`, '{ "type": "commonjs" }\n');
  for (const [name, source] of Object.entries(entryPoints)) {
    const stem = source.replace(/\.ts$/, '');
    writeEsmTwin(`${TYPES}/${stem}.d.ts`);
    writeFileSync(`dist/${name}.d.cts`, `export * from './types/${stem}.js';\n`);
    writeFileSync(`dist/${name}.d.mts`, `export * from './types/${stem}.mjs';\n`);
  }
}

/** An ES module's `McpServer` is not the CommonJS one, so a file that names such a class is needed in both kinds. */
function writeEsmTwin(file) {
  const text = readFileSync(file, 'utf8').replace(/from '(\.[^']*)\.js'/g, (link, stem) => {
    const target = join(dirname(file), `${stem}.d.ts`);
    if (!existsSync(target) || !DUAL_PACKAGE.test(readFileSync(target, 'utf8'))) return link;
    writeEsmTwin(target);
    return `from '${stem}.mjs'`;
  });
  writeFileSync(file.replace(/\.ts$/, '.mts'), text);
}
