// A test of a terminal program, with ava: npx ava examples/menu-ava.js
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { Terminal } from 'ptyrx';

const MENU = fileURLToPath(new URL('menu.js', import.meta.url));

test('the arrow keys move the highlight, and Enter picks', async (t) => {
  const terminal = await Terminal.launch(process.execPath, [MENU], { cols: 30, rows: 5 });
  t.teardown(() => terminal.close());

  await terminal.waitForText('> Apple');
  await terminal.press('ArrowDown');
  t.like(await terminal.waitForText('> Banana'), { y: 2, style: { inverse: true } });

  await terminal.press('Enter');
  t.like(await terminal.waitForExit(), { exitCode: 0 });
  t.is(terminal.screen.text().trimEnd(), 'You picked Banana');
});
