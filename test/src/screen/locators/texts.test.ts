import test from 'ava';
import { xtermjs } from 'ptyrx';
import { PANES, showing } from '../../../helpers/pictures.js';

const textsOn = (terminal) => (target, options) =>
  terminal
    .getByText(target, options)
    .matchesOn(terminal.screen)
    .map(({ text }) => text);

test('a pattern is matched inside its region, and no match runs past the end of it', async (t) => {
  const texts = textsOn(await showing(t, PANES));
  const region = { x: 1, y: 1, width: 16, height: 3 };
  t.deepEqual(texts(/a\.txt.*/, { region }), ['a.txt   12 kB']);
  t.deepEqual(texts(/Error.*/, { region: { ...region, x: 19, width: 20 } }), ['Error: boom']);
  t.deepEqual(texts('a.txt', { region: { x: 2, y: 1, width: 5, height: 1 } }), ['a.txt']);
  t.deepEqual(texts('a.txt', { region: { x: 2, y: 1, width: 4, height: 1 } }), []);
  t.deepEqual(texts('a.txt', { region: { x: 3, y: 1, width: 9, height: 1 } }), []);
  t.deepEqual(texts(/12.*34/s, { region: { ...region, height: 1 } }), []);
  t.deepEqual(texts(/(?<=Error: )\w+/, { region: { x: 27, y: 1, width: 9, height: 1 } }), ['boom']);
});

test('a line that wraps is one text only where the region has all of it', async (t) => {
  const texts = textsOn(await showing(t, ['abcdefghijkl'], { cols: 8 }));
  t.deepEqual(texts('ghij', { region: { x: 0, y: 0, width: 8, height: 2 } }), ['ghij']);
  t.deepEqual(texts(/a\w+/, { region: { x: 0, y: 0, width: 4, height: 2 } }), ['abcd']);
  t.deepEqual(texts(/a\w+/, { region: { x: 0, y: 0, width: 8, height: 1 } }), ['abcdefgh']);
});

test('a pattern is matched inside the runs that have the style, which blanks do not end', async (t) => {
  const rows = [
    '\x1b[31mError:\x1b[m \x1b[31mboom\x1b[m in 界 \x1b[7m Save \x1b[m',
    '\x1b[31mnext\x1b[K\x1b[m',
    '\x1b[42m   \x1b[m',
  ];
  const terminal = await showing(t, rows);
  const texts = textsOn(terminal);
  t.deepEqual(texts(/E.*/, { style: { fg: 'red' } }), ['Error: boom']);
  t.deepEqual(texts('boom in', { style: { fg: 'red' } }), []);
  t.deepEqual(texts('boom ', { style: { fg: 'red' } }), ['boom ']);
  t.deepEqual(texts(/^Save$/, { style: { inverse: true } }), ['Save']);
  const runs = (style) => terminal.getByStyle(style).matchesOn(terminal.screen);
  t.like(runs({ fg: 'red' }), [{ text: 'Error: boom' }, { text: 'next', y: 1 }]);
  t.is(runs({ fg: 'red' }).length, 2);
  t.like(runs({ inverse: true }), [{ text: 'Save', x: 19, end: { x: 22 } }]);
  t.like(runs({ bg: 'green' }), [{ x: 0, y: 2, end: { x: 2 } }]);
});

test('a colour is understood in each usual spelling, or refused', async (t) => {
  const terminal = await showing(t, ['\x1b[90ma\x1b[91mb\x1b[38;2;255;136;0mc\x1b[38;5;200md\x1b[39;41me\x1b[m']);
  const textOf = (style) => terminal.getByStyle(style, { nth: 0 }).text();
  const spellings = {
    a: ['gray', 'grey', 'blackBright', '8'],
    b: ['redBright', 'bright red'],
    c: ['#FF8800', '#f80'],
    d: [200],
    e: ['default'],
  };
  for (const [text, colors] of Object.entries(spellings))
    for (const fg of colors) t.is(await textOf({ fg }), text, `${fg}`);
  t.is(await textOf({ bg: 'bgRed' }), 'e');
  for (const fg of ['gren', '256', '#ff88', 'orange', '', null, 'bright'])
    t.throws(() => terminal.getByText('a', { style: { fg } }), {
      instanceOf: RangeError,
      message: /fg cannot be.*green/,
    });
});

test('concealed text is not seen, unless the style asks for it', async (t) => {
  const terminal = await showing(t, ['Key: \x1b[8mses界ame\x1b[m!']);
  const texts = textsOn(terminal);
  t.deepEqual(
    [texts('ses'), texts(/Key.*/), texts('ses', { style: { hidden: true } })],
    [[], ['Key:         !'], ['ses']],
  );
  t.is(await terminal.getByStyle({ hidden: true }).text(), 'ses界ame');
  await t.throwsAsync(terminal.getByText('ses').waitFor({ timeoutMs: 1 }), { message: /It is concealed/ });
});

test('what could never match, or would match more than it says, is refused', async (t) => {
  const terminal = await showing(t, ['text']);
  for (const [make, message] of [
    [() => terminal.getByText('a', { styel: { bold: true } }), /no option "styel".*style/],
    [() => terminal.getByText('a', { bold: true }), /no option "bold"/],
    [() => terminal.getByText('a', { style: { bold: 'yes' } }), /bold must be true, false/],
    [() => terminal.getByText('a', { style: { underline: 'wavy' } }), /curly/],
    [() => terminal.getByText('a', { style: 'bold' }), /A style is an object/],
    [() => terminal.getByText('a', { region: { x: 0, y: 0, w: 5, h: 1 } }), /width, height/],
    [() => terminal.getByText('a\tb'), /tab/],
    [() => terminal.getByText('\x1b[31mError'), /escape sequence/],
    [() => terminal.getByStyle({}), /empty/],
    [() => terminal.getPane('A').getByText('a', { scrollback: true }), /first locator/],
    [() => terminal.snapshot({ masks: [] }), /no option "masks"/],
    [() => terminal.waitForText('text', { style: { bold: true } }), /no option "style"/],
    [() => terminal.waitForNoText('a\tb'), /tab/],
    [() => terminal.getByText('a').waitFor({ status: 'hidden' }), /no option "status"/],
    [() => terminal.getByText('a', { region: { x: 90, y: 0, width: 5, height: 1 } }).count(), /outside the screen/],
  ])
    await t.throwsAsync(async () => make(), { message });
  t.is(await terminal.getByText(/\d*/).count(), 0);
  const onEngine = await showing(t, ['\x1b[2mtext'], { emulator: xtermjs });
  await t.throwsAsync(onEngine.getByStyle({ dim: true }).count(), { message: /xterm does not report dim/ });
});

test('the waits for a text see what a locator sees', async (t) => {
  const terminal = await showing(t, ['\x1b[?1000h\x1b[8mconcealed\x1b[m au\u00a0lait']);
  const briefly = { timeoutMs: 20 };
  t.like(await terminal.waitForText('au lait', briefly), { text: 'au\u00a0lait', x: 10, y: 0 });
  await terminal.waitForNoText('concealed', briefly);
  await t.throwsAsync(terminal.waitForNoText('au lait', briefly), { code: 'TIMEOUT' });
  await t.throwsAsync(terminal.waitForText('concealed', briefly), { message: /It is concealed/ });
  await t.throwsAsync(terminal.clickText('concealed', briefly), { message: /It is concealed/ });
});

test('the mouse cannot reach the row just above the screen', async (t) => {
  const terminal = await showing(t, ['\x1b[?1000hgone', 'second', 'third'], { rows: 2 });
  const gone = terminal.getByText('gone', { scrollback: true });
  t.is((await gone.waitFor()).y, -1);
  await t.throwsAsync(gone.click({ timeoutMs: 20 }), { message: /where the mouse cannot reach it/ });
});

test('a text is found however its accents and spaces are encoded', async (t) => {
  const terminal = await showing(t, ['cafe\u0301 au\u00a0lait']);
  t.is(await terminal.getByText('caf\u00e9 au lait').count(), 1);
});
