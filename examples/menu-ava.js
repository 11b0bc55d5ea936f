// A test of a terminal program, with ava: npx ava examples/menu-ava.js
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { expect } from 'expect';
import { Terminal } from 'ptyrx';
import { matchers } from 'ptyrx/matchers';

expect.extend(matchers);

const MENU = fileURLToPath(new URL('menu.js', import.meta.url));

test('the arrow keys move the highlight, and Enter picks', async (t) => {
  const terminal = await Terminal.launch(process.execPath, [MENU], { cols: 30, rows: 5, timeoutMs: 10_000 });
  t.teardown(() => terminal.close());

  await expect(terminal.getByStyle({ inverse: true })).toHaveText('> Apple');
  await terminal.press('ArrowDown');
  await expect(terminal.getByStyle({ inverse: true })).toHaveText('> Banana');

  await terminal.press('Enter');
  await expect(terminal).toHaveExited(0);
  // ava fails a test that has made none of its own assertions.
  t.is(terminal.screen.text().trimEnd(), 'You picked Banana');
});
