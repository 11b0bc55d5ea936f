import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { PANES, showing } from '../../helpers/pictures.js';
import { scratchFolder } from '../../helpers/system.js';

test('a mask takes patterns, locators and regions, and keeps the layout', async (t) => {
  const terminal = await showing(t, ['at \x1b[1m09:41\x1b[m 界界 \x1b[7mpid 12\x1b[m|', 'abcdef|'], {
    cols: 24,
    rows: 2,
  });
  const mask = [/\d\d:\d\d/, terminal.getByStyle({ inverse: true }), { x: 10, y: 0, width: 1, height: 1 }, 'cd'];
  t.is(terminal.snapshot({ mask, styles: true }), '┌ 24x2\n│at ▒▒▒▒▒ ▒▒界 ▒▒▒▒▒▒|\n│ab▒▒ef|\n└ cursor 7,1\n');
  t.throws(() => terminal.snapshot({ mask: [{ row: 1 }] }), { instanceOf: RangeError });
  t.throws(() => terminal.snapshot({ mask: [undefined] }), { instanceOf: RangeError });
});

test('a locator has a snapshot of its own, which counts from its corner', async (t) => {
  const terminal = await showing(t, PANES);
  t.is(
    await terminal.getPane('Log').snapshot({ mask: [/at .*/] }),
    '┌ 20x3\n│ Error: boom\n│ saved a.txt to the\n│ remote ▒▒▒▒▒▒▒▒▒▒▒\n└\n',
  );
  t.is(
    await terminal.getRow('b.txt').snapshot({ styles: true, cursor: true }),
    '┌ 16x1\n│ b.txt   34 kB\n┆  1-5 inverse\n└ cursor outside\n',
  );
});

test('a masked clock lets the screen settle, and a screenshot is SVG or PNG', async (t) => {
  const clock = 'setInterval(() => process.stdout.write(`\\rnow ${Date.now()} ok`), 1)';
  const terminal = await Terminal.launch(process.execPath, ['-e', clock], { timeoutMs: 60_000, theme: 'light' });
  t.teardown(() => terminal.close());
  await terminal.waitForText('ok');
  await t.throwsAsync(terminal.waitForIdle({ quietMs: 30_000, timeoutMs: 50 }), { message: /`mask`/ });
  const [svg, png] = ['new/a.svg', 'a.PNG'].map((name) => join(scratchFolder(t), name));
  for (const path of [svg, png]) await terminal.screenshot(path, { mask: [/\d+/] });
  t.regex(readFileSync(svg, 'utf8'), /#fcfcfa.*now.*▒/s);
  t.is(readFileSync(png, 'latin1').slice(1, 4), 'PNG');
  await t.throwsAsync(terminal.screenshot('a.jpg'), { instanceOf: RangeError, message: /\.svg or \.png/ });
});
