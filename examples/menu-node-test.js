// A test of a terminal program, with Node's own runner: node --test examples/menu-node-test.js
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { expect } from 'expect';
import { Terminal } from 'ptyrx';
import { matchers } from 'ptyrx/matchers';

expect.extend(matchers);

const MENU = fileURLToPath(new URL('menu.js', import.meta.url));

test('exactly one item is highlighted in every frame', async (t) => {
  const terminal = await Terminal.launch(process.execPath, [MENU], { cols: 30, rows: 4, timeoutMs: 10_000 });
  t.after(() => terminal.close());
  await expect(terminal.getByStyle({ inverse: true })).toHaveText('> Apple');

  const highlighted = [];
  terminal.frames$.subscribe((frame) => highlighted.push(frame.findAll(/> \w+/).map(({ text }) => text)));
  await terminal.press('ArrowDown', 'ArrowDown');
  await expect(terminal.getByStyle({ inverse: true })).toHaveText('> Cherry');

  assert.deepEqual(highlighted, [['> Apple'], ['> Banana'], ['> Cherry']]);
  assert.equal(terminal.snapshot({ cursor: false }), '┌ 30x4\n│Pick a fruit\n│  Apple\n│  Banana\n│> Cherry\n└\n');

  await terminal.press('Enter');
  await expect(terminal).toHaveExited(0);
});
