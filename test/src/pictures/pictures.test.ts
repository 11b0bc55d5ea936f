import { Resvg } from '@resvg/resvg-js';
import test from 'ava';
import { toPng, toSnapshot, toSvg } from 'ptyrx';
import { render } from '../../helpers/streams.js';

/** The colour near the top left corner of a cell, where no glyph reaches. */
function colorAt(screen, x, y, offsetY = 0) {
  const { pixels, width } = new Resvg(toSvg(screen), { font: { loadSystemFonts: false } }).render();
  const at = ((10 + y * 19 + offsetY) * width + 10 + x * 10) * 4;
  return `#${pixels.subarray(at, at + 3).toString('hex')}`;
}

test('a snapshot is stable text, with styles under their rows', (t) => {
  const screen = render('a \x1b[1;4:3;31;44m界b\x1b[m\r\n\r\nc', { cols: 10, rows: 3 });
  t.is(toSnapshot(screen), '┌ 10x3\n│a 界b\n│\n│c\n└ cursor 1,2\n');
  t.is(
    toSnapshot(screen, { styles: true, cursor: false }),
    '┌ 10x3\n│a 界b\n┆  2-4 fg red, bg blue, bold, curly underline\n│\n│c\n└\n',
  );
});

test('text stays text in an SVG', (t) => {
  const svg = toSvg(render('</text><a b="c\'">&amp; ]]> \uffff\x1b[8msecret'));
  t.notThrows(() => new Resvg(svg, { font: { loadSystemFonts: false } }));
  t.true(svg.includes('&#60;/text&#62;&#60;a b=&#34;c&#39;&#34;&#62;&#38;amp; ]]&#62;'));
  t.notRegex(svg, /secret|\uffff/);
});

test('colours, wide characters and the cursor line up with the cells', (t) => {
  const screen = render(
    '\x1b[41m界\x1b[48;5;46ma\x1b[48;5;244mb\x1b[48;2;1;2;3mc\x1b[0;7;94md\x1b[m \r\n\x1b[21;9mx\x1b[0;4:3my\x1b[m',
    { cols: 8, rows: 2 },
  );
  const row = Array.from({ length: 7 }, (_, x) => colorAt(screen, x, 0));
  t.deepEqual(row, ['#d64545', '#d64545', '#00ff00', '#808080', '#010203', '#77a4ff', '#16181d']);
  t.deepEqual(
    [colorAt(screen, 2, 1), colorAt(screen, 3, 1), colorAt(screen, 0, 1, 10)],
    ['#d8dade', '#16181d', '#d8dade'],
  );
  t.regex(toSvg(screen), /text-anchor="middle" x="10" y="15">界<.*x="20 30 40" y="15">abc</s);
  t.deepEqual(
    [0, 18].map((offset) => colorAt(render('\x1b[4 q'), 0, 0, offset)),
    ['#16181d', '#d8dade'],
  );
  t.is(colorAt(render('\x1b[?5h\x1b[6 q'), 0, 0), '#16181d');
});

test('a PNG has the size of the screen', async (t) => {
  const png = Buffer.from(await toPng(render('x', { cols: 10, rows: 2 }), { scale: 2 }));
  t.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 240, 116]);
  await t.throwsAsync(toPng(render(''), { scale: 0 }), { instanceOf: RangeError });
});
