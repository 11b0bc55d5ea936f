import test from 'ava';
import fc from 'fast-check';
import { panesOf } from '../../../../src/screen/locators/panes.js';
import { PANES, showing } from '../../../helpers/pictures.js';
import { holds, render } from '../../../helpers/streams.js';

const SOON = { timeoutMs: 1 };
/** The corners, the top, the bottom and the sides. */
const STYLES = [
  '┌┐└┘──││',
  '╭╮╰╯──││',
  '┏┓┗┛━━┃┃',
  '╔╗╚╝══║║',
  '╓╖╙╜──║║',
  '┌┐└┘╌╌╎╎',
  '++++--||',
  '▛▜▙▟▀▄▌▐',
  '▊▎▊▎▔▁▊▎',
  '████▀▄██',
  '▊▎▊▎█▁▊▎',
];

test('a box of any style and size is found, wherever it is and whatever it holds', (t) => {
  const small = fc.integer({ min: 0, max: 5 });
  const text = fc.string({ unit: fc.constantFrom(...'ab +-|'), maxLength: 9 });
  const property = fc.property(
    fc.constantFrom(...STYLES),
    small,
    small,
    small,
    small,
    text,
    (style, x, y, wider, height, content) => {
      const [topLeft, topRight, bottomLeft, bottomRight, top, bottom, left, right] = style;
      const width = 11 + wider;
      const rows = [
        topLeft + `${top} My 界 `.padEnd(width - 1, top) + topRight,
        ...Array(height).fill(`${left} ${content.padEnd(width - 1)}${right}`),
        bottomLeft + bottom.repeat(width) + bottomRight,
      ];
      const screen = render('\r\n'.repeat(y) + rows.map((row) => ' '.repeat(x) + row).join('\r\n'));
      const { inside, titles } = panesOf(screen)[0];
      return `${titles}` === 'My 界' && `${Object.values(inside)}` === `${[x + 1, y + 1, width, height]}`;
    },
  );
  holds(t, property);
});

for (const [name, rows] of Object.entries({
  lines: [
    '┌─A─────────┬─B───┐',
    '│a ╔═In═╗   │b    │',
    '│  ║deep║   ├─C───┤',
    '│  ╚════╝   │c    │',
    '├─D─────────┴─────┤',
    '│d                │',
    '└──────────1 of 2─┘',
  ],
  ASCII: [
    '+-A---------+-B---+',
    '|a +-In-+   |b    |',
    '|  |deep|   +-C---+',
    '|  +----+   |c    |',
    '+-D---------+-----+',
    '|d                |',
    '+----------1 of 2-+',
  ],
})) {
  test(`panes may nest and share their borders: ${name}`, async (t) => {
    const terminal = await showing(t, rows);
    const texts = await Promise.all(['B', 'C', 'D', 'In', '1 of 2'].map((title) => terminal.getPane(title).text()));
    t.deepEqual(texts, ['b', 'c', 'd', 'deep', 'd']);
    t.is(await terminal.getPane('A').getPane('In').text(), 'deep');
    t.is(await terminal.getPane('B').getPane('In').count(), 0);
    t.deepEqual([await terminal.getRow('deep').text(), await terminal.getRow(/\bc\b/).text()], ['deep', 'c']);
  });
}

test('a title is matched whole before its words are, and never by a part of a word', async (t) => {
  const terminal = await showing(t, [
    '┌─Log─┐┌─Log details─┐┌─[2]─my-app - Tags─┐',
    '│one  ││two          ││three              ▐',
    '└─────┘└─────────────┘└───────────────────┘',
  ]);
  const texts = ['Log', 'details', 'my-app', /^Log d/].map((title) => terminal.getPane(title).text());
  t.deepEqual(await Promise.all(texts), ['one', 'two', 'three', 'two']);
  t.is(await terminal.getPane('Lo').count(), 0);
  await t.throwsAsync(terminal.getPane(/Log/).text(), { code: 'AMBIGUOUS', message: /2 matches/ });
});

test('a row is as wide as its pane, and locators chain', async (t) => {
  const terminal = await showing(t, PANES);
  const files = terminal.getPane('Files');
  t.is(
    await files
      .getRow('b.txt')
      .getByText(/\d+ kB/)
      .text(),
    '34 kB',
  );
  t.is(await terminal.getRow('b.txt').text(), 'b.txt   34 kB');
  t.is(await files.getRow(terminal.getByStyle({ inverse: true })).text(), 'b.txt   34 kB');
  t.is(await terminal.getRow('12 kB').getByText('Error').count(), 0);
  t.is(await files.getRow(/[ax]/, { nth: 0 }).count(), 1);
  t.is(await files.getRow(/t/).count(), 2);
  t.is(await files.text(), 'a.txt   12 kB\nb.txt   34 kB');
  t.is(
    await terminal
      .getPane('Log')
      .getByText(/^Error.*/m)
      .text(),
    'Error: boom',
  );
  await t.throwsAsync(terminal.getRow('a.txt').text(), { code: 'AMBIGUOUS' });
});

test("a table's row has all its cells", async (t) => {
  const terminal = await showing(t, [
    '┌────┬────┬───┐',
    '│pear│3   │kg │',
    '├────┼────┼───┤',
    '│plum│12  │g  │',
    '└────┴────┴───┘',
  ]);
  t.is(await terminal.getRow('12').text(), 'plum│12  │g');
});

test("a phrase matches across a pane's wrapping, and not across the end of a short line", async (t) => {
  const terminal = await showing(t, [
    ...PANES,
    '┌─Narrow───┐',
    '│a very lon│',
    '│g word 日 │',
    '│本語      │',
    '└──────────┘',
  ]);
  const count = (title, text) => terminal.getPane(title).getByText(text).count();
  const phrases = [
    ['Log', 'to the remote'],
    ['Log', /the\s+remote/],
    ['Narrow', 'very long word'],
    ['Narrow', '日本語'],
    ['Log', 'boom saved'],
  ];
  t.deepEqual(await Promise.all(phrases.map((phrase) => count(...phrase))), [1, 1, 1, 1, 0]);
  t.is(await terminal.getByText('to the remote').count(), 0);
});

test('nothing is absent from a pane or a row that is missing, but a pane itself may go', async (t) => {
  const terminal = await showing(t, PANES, { next: [PANES.slice(0, 3), ['nothing']] });
  const gone = (locator, options = SOON) => locator.waitFor({ state: 'hidden', ...options });
  await t.throwsAsync(gone(terminal.getPane('Logs').getByText('Error')), {
    message: /getPane\("Logs"\) is missing. The panes that were seen:\n {2}"Files" at \(1, 1\), 16x3\n {2}"Log"/,
  });
  await t.throwsAsync(gone(terminal.getPane('Files').getRow('c.txt').getByText('kB')), {
    message: /getRow\("c.txt"\) is missing/,
  });
  await t.throwsAsync(terminal.getPane('Logs').getByText('Error').count(), { code: 'MISSING' });
  await t.throwsAsync(terminal.getPane('Files').getByText('boom').waitFor(SOON), {
    message: /outside getPane\("Files"\)/,
  });
  await gone(terminal.getPane('Files').getByText('Error'));

  await terminal.press('Enter');
  await terminal.waitFor((screen) => !screen.find('remote') && screen.find('saved'));
  await t.throwsAsync(gone(terminal.getPane('Log')), { message: /no whole box/ });
  await terminal.press('Enter');
  await gone(terminal.getPane('Log'), {});
});

test('a wildcard does not run from one entry of a list into the next', async (t) => {
  const jobs = (await showing(t, ['┌─Jobs─────┐', '│test fail │', '│lint ok   │', '└──────────┘'])).getPane('Jobs');
  t.deepEqual([await jobs.getRow(/test.*ok/).count(), await jobs.getByText(/test .+/).text()], [0, 'test fail']);
});

test("a dialog's buttons are in its pane", async (t) => {
  const terminal = await showing(t, ['┌─Pick──┐', '│ Sure? │', '├───────┤', '│ <Yes> │', '└───────┘']);
  t.is(await terminal.getPane('Pick').getRow('Yes').text(), '<Yes>');
});

test('a pane that has lost a corner is not mistaken for one with a longer title', async (t) => {
  const terminal = await showing(t, [
    '┌─Files─┐┌─Recent Files─┐',
    '│Error  ││x             │',
    'covered─┘└──────────────┘',
  ]);
  await t.throwsAsync(terminal.getPane('Files').getByText('Error').count(), { message: /no whole box/ });
});

test('a row is the whole of a line that has wrapped', async (t) => {
  const terminal = await showing(t, ['before', 'a long test has FAILED', 'after'], { cols: 8 });
  for (const word of ['long', 'has']) t.is(await terminal.getRow(word).text(), 'a long test has FAILED');
});

test('a box that has only one of its sides is no pane', (t) => {
  const panesWith = (middle) => panesOf(render(['┌─ Log ─┐', middle, '└───────┘'].join('\r\n'))).length;
  t.deepEqual(['│ text  │', '│ text   ', '  text  │'].map(panesWith), [1, 0, 0]);
});
