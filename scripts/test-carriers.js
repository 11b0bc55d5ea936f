// npm run test:carriers [-- CARRIER...]    Runs one suite through real servers, each in namespaces of its own. Needs root.
import { spawnSync } from 'node:child_process';
import { isolated } from '../test/carriers/isolation.js';
import { SERVERS } from '../test/carriers/servers.js';
import { obtain } from './test-programs.js';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SERVERS);
const unknown = names.find((name) => !(name in SERVERS));
if (unknown) throw new Error(`There is no carrier "${unknown}". They are ${Object.keys(SERVERS).join(', ')}.`);

for (const name of names) {
  // Before the network is out of reach.
  const missing = ['busybox', ...SERVERS[name].needs].filter((program) => !obtain(program));
  if (missing.length > 0) throw new Error(`${name} needs ${missing.join(', ')}. See CONTRIBUTING.md.`);
  const [file, ...args] = isolated(
    process.execPath,
    '--import=tsx',
    '--test-reporter=spec',
    'test/carriers/suite.ts',
    name,
  );
  if (spawnSync(file, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
