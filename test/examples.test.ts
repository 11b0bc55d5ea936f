import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { VTERMDRIVER } from './helpers/built.js';
import { needing, pathOf } from './helpers/programs.js';
import { execute, ROOT } from './helpers/system.js';

const EXAMPLES = join(ROOT, 'examples');
const tried = ['menu.js'];

function example(name, command, expected, declare = test.serial) {
  tried.push(name);
  declare(name, async (t) => {
    const [file, ...args] = command(join(EXAMPLES, name));
    // ava loads a .js test through tsx's CommonJS transform, and offsets into that would garble the coverage.
    const { code, stdout, stderr } = await execute(file, args, { cwd: ROOT, env: { NODE_V8_COVERAGE: '' } });
    t.is(code, 0, stdout + stderr);
    t.regex(stdout, expected);
  });
}

const node = (path) => [process.execPath, path];

example('tour.js', node, /\napple\npear\n→ exit code 0.*exit code 1.*waiting for: password.*│Password: 11 characters/s);
example('agent-loop.js', node, /^Building 3\/3\nOverwrite dist\? \[y\/N\] y\nBuilt\n.* 0\.\n.* pong\.\n.* SIGINT\.\n$/);
example('operators.js', node, /"echo two; false","output":"two\\r\\n","exitCode":1}\n\$ echo one\none\n/);
example('menu-node-test.js', (path) => [process.execPath, '--test', '--test-reporter=tap', path], /# pass 1\n/);
example(
  'menu-ava.js',
  (path) => [process.execPath, 'node_modules/ava/entrypoints/cli.mjs', '--tap', path],
  /# pass 1\n/,
);
example(
  'protocol_client.py',
  (path) => [pathOf('python3'), path, VTERMDRIVER],
  /^Pick a fruit\n {2}Apple\n> Banana\n {2}Cherry\nHighlighted: > Banana\n$/,
  needing('python3'),
);
example(
  'ink',
  (path) => [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--no-color', '--root', path],
  /Tests +2 passed/,
  (name, run) => test.serial(`${name} (slow)`, run),
);

test('every example is run', (t) => {
  t.deepEqual(readdirSync(EXAMPLES).sort(), tried.sort());
});
