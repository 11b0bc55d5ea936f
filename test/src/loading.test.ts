import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { runBuilt } from '../helpers/built.js';
import { execute, ROOT, scratchFolder } from '../helpers/system.js';

test('the built package loads xterm.js only once a screen needs it, and shares it all with require', async (t) => {
  const { stdout } = await runBuilt(`import { createRequire } from 'node:module';
    import { screen, Shell, xtermjs } from 'ptyrx'; import { of } from 'rxjs';
    const require = createRequire(process.cwd() + '/');
    const packages = () => [...new Set(Object.keys(require.cache).flatMap((path) => /node_modules.([^/]+)/.exec(path)?.[1] ?? []))];
    const atImport = packages();
    of(Buffer.from('x')).pipe(screen({ emulator: xtermjs })).subscribe();
    console.log(JSON.stringify([atImport.sort(), packages().includes('@xterm'), require('ptyrx').Shell === Shell]));`);
  t.deepEqual(JSON.parse(stdout), [['fastest-levenshtein', 'rxjs'], true, true]);
});

test('the built package loads only the parts of RxJS that it uses, and they are those of its index', async (t) => {
  const { stdout } = await runBuilt(`import { createRequire } from 'node:module';
    import { fromPty } from 'ptyrx';
    const require = createRequire(process.cwd() + '/');
    const hasIndex = require.resolve('rxjs') in require.cache;
    console.log(JSON.stringify([hasIndex, fromPty('true') instanceof require('rxjs').Observable]));`);
  t.deepEqual(JSON.parse(stdout), [false, true]);
});

test('the executable needs only its own chunks, and runs when their bytecode is wrong or missing', async (t) => {
  const folder = scratchFolder(t);
  for (const name of ['ptyrx.cjs', 'ptyrx']) cpSync(join(ROOT, 'dist', name), join(folder, name), { recursive: true });
  const caches = readdirSync(join(folder, 'ptyrx')).filter((name) => name.endsWith('.cache'));
  t.not(caches.length, 0);
  for (const spoil of [(path) => writeFileSync(path, 'from another V8'), (path) => rmSync(path)]) {
    for (const name of caches) spoil(join(folder, 'ptyrx', name));
    t.like(await execute(join(folder, 'ptyrx.cjs'), ['screen', '-'], { input: 'é界' }), { stdout: 'é界\n', code: 0 });
  }
});
