import test from 'ava';
import { runBuilt } from '../helpers/built.js';

test('the built package loads the embedded engine only once a screen needs it, and shares it all with require', async (t) => {
  const { stdout } = await runBuilt(`import { createRequire } from 'node:module';
    import { screen, Shell } from 'ptyrx'; import { of } from 'rxjs';
    const require = createRequire(process.cwd() + '/');
    const packages = () => [...new Set(Object.keys(require.cache).flatMap((path) => /node_modules.([^/]+)/.exec(path)?.[1] ?? []))];
    const atImport = packages();
    of(Buffer.from('x')).pipe(screen({ engine: 'xterm' })).subscribe();
    console.log(JSON.stringify([atImport.sort(), packages().includes('@xterm'), require('ptyrx').Shell === Shell]));`);
  t.deepEqual(JSON.parse(stdout), [['fastest-levenshtein', 'rxjs'], true, true]);
});
