import test from 'ava';
import { Terminal } from 'ptyrx';
import { cellsOf } from '../../../../src/screen/locators/place.js';
import { PANES, showing } from '../../../helpers/pictures.js';

const textsOf = (...locators) => Promise.all(locators.map((locator) => locator.text()));

test('an exact text stands by itself, and case can be ignored', async (t) => {
  const terminal = await showing(t, ['[ Save ] [ Save as ]  Saved', '> task 1', 'task 10', 'a.txt.bak│a.txt', 'ÉCHEC']);
  const count = (text, options) => terminal.getByText(text, options).count();
  const exact = ['Save', 'task 1', 'a.txt', 'task'].map((text) => count(text, { exact: true }));
  t.deepEqual(await Promise.all(exact), [1, 1, 1, 0]);
  t.deepEqual([await count('échec'), await count(/échec/, { ignoreCase: true })], [0, 1]);
  t.is(await terminal.getRow('TASK 1', { exact: true, ignoreCase: true }).text(), '> task 1');
  await t.throwsAsync(terminal.getByText('task', { exact: true }).text({ timeoutMs: 1 }), { message: /not exact/ });
  t.throws(() => terminal.getByText(/a/, { exact: true }), { message: /for a string/ });
  t.throws(() => terminal.getByText('a', { ignoreCase: 'no' }), { message: /true or false/ });
});

test('a row has a number within its pane, or from the end', async (t) => {
  const terminal = await showing(t, [...PANES, 'last']);
  const files = terminal.getPane('Files');
  const rows = [files.getRow(0), files.getRow(-2), files.getRow(-1), terminal.getRow(-1)];
  t.deepEqual(await textsOf(...rows), ['a.txt   12 kB', 'b.txt   34 kB', '', 'last']);
  await t.throwsAsync(files.getRow(3).getByText('x').count(), {
    message: /getRow\(3\) is missing. There are not so many/,
  });
  t.throws(() => files.getRow(0.5), { instanceOf: RangeError });
});

test('a pane by what it has is the smallest box or split around that', async (t) => {
  const split = [
    'a | b      │beta',
    'Delete it? │gamma',
    '───────────┴─────',
    'status',
    '┌────────┐',
    '│Are you │',
    '│certain?│',
    '└────────┘',
  ];
  const terminal = await showing(t, split, { cols: 17 });
  const panes = ['a |', terminal.getByText('gamma'), 'you certain'].map((has) => terminal.getPane({ has }));
  t.deepEqual(await textsOf(...panes), ['a | b\nDelete it?', 'beta\ngamma', 'Are you\ncertain?']);
  await t.throwsAsync(terminal.getPane({ has: 'none' }).getByText('x').count(), {
    message: /getPane\(\{ has: "none" \}\) is missing/,
  });
  t.throws(() => terminal.getPane({ has: '' }), { message: /empty/ });
  t.throws(() => terminal.getPane({ hasText: 'a' }), { message: /hasText/ });
});

test('the windows of vim are panes', async (t) => {
  const windows = [
    'call setline(1, "alpha")',
    'vnew',
    'call setline(1, "beta")',
    'new top',
    'call setline(1, "gamma")',
  ];
  const args = ['-u', 'NONE', '-i', 'NONE', '-N', '-n', ...windows.flatMap((command) => ['-c', command])];
  const terminal = await Terminal.launch('vim', args, { isolate: true, rows: 8 });
  t.teardown(() => terminal.close());
  await terminal.waitFor((screen) => screen.findAll('[+]').length === 3 && screen.cursor.y === 0);
  const texts = await textsOf(...['alpha', 'beta', 'gamma'].map((has) => terminal.getPane({ has })));
  t.deepEqual(
    texts.map((text) => text.replaceAll('\n~', '')),
    ['alpha', 'beta', 'gamma'],
  );
});

test('a table with a title is one pane', async (t) => {
  const terminal = await showing(t, ['┌──┬Jobs┬──┐', '│n │name│is│', '├──┼────┼──┤', '│1 │lint│ok│', '└──┴────┴──┘']);
  const table = 'n │name│is\n──┼────┼──\n1 │lint│ok';
  t.deepEqual(await textsOf(terminal.getPane('Jobs'), terminal.getPane({ has: 'ok' })), [table, table]);
});

test("btop's boxes are panes, with the parts below their labelled lines", async (t) => {
  const terminal = await showing(t, [
    '╭─┐²mem┌─┬─┐disks┌┐io┌─╮',
    '│Total   ├─root────────┤',
    '├─Used:──┤ 9 GiB       │',
    '│5%      │             │',
    '╰────────┴┘↑ select ↓└─╯',
  ]);
  t.deepEqual(await textsOf(terminal.getPane('mem'), terminal.getPane('disks').getRow(1)), [
    'Total\n─Used:──\n5%',
    '9 GiB',
  ]);
});

test('a border has the style of its lines, and the text of its titles', async (t) => {
  const terminal = await showing(t, ['\x1b[32m┌─\x1b[mA - B\x1b[32m─┐', '│\x1b[mtext   \x1b[32m│', '└───────┘']);
  const border = terminal.getPane('A').getBorder();
  t.deepEqual([...new Set(cellsOf(border.placesOn(terminal.screen)[0]).map(({ fg }) => fg))], ['green']);
  t.deepEqual([await border.getByText('A - B').count(), await border.getByText('text').count()], [1, 0]);
  t.throws(() => terminal.getByText('text').getBorder(), { message: /Only a pane/ });
});
