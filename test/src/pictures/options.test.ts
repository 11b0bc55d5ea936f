import { existsSync, readFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';
import test from 'ava';
import { FileError, toPng, toSvg } from 'ptyrx';
import { glyphsOf } from '../../../src/pictures/raster/glyphs.js';
import { packagedFonts } from '../../../src/pictures/raster/png-fonts.js';
import { render } from '../../helpers/streams.js';

const small = (output) => render(output, { cols: 40, rows: 2 });
const SERIF = 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSerif.ttf';

async function warningsOf(output, options = {}) {
  const warnings: string[] = [];
  await toPng(small(output), { ...options, onWarning: (message) => warnings.push(message) });
  return warnings.join('\n');
}

test('a theme replaces the defaults, but not what the program has set', (t) => {
  const theme = { background: '#010203', indexed: ['#000001', '#000002', '#000003'] };
  t.regex(toSvg(small('\x1b]4;2;#abcdef\x07\x1b[31ma\x1b[32mb'), { theme }), /#010203.*#000002.*>a<.*#abcdef.*>b</s);
  t.regex(toSvg(small('a'), { theme: 'light' }), /#fcfcfa.*#23262d.*>a</s);
  t.is(toSvg(small('a')), toSvg(small('a'), { theme: 'dark', font: {}, titleBar: false }));
});

test('a font and a title stay text', (t) => {
  const svg = toSvg(small(''), { font: { family: '<b>&', size: 33.2 }, titleBar: '</text><i>\0\ud800' });
  t.regex(svg, /width="840" height="176" .*font-family="'&#60;b&#62;&#38;', 'DejaVu/);
  t.true(svg.includes('>&#60;/text&#62;&#60;i&#62;\ufffd\ufffd</text>'));
  t.notThrows(() => new Resvg(svg, { font: { loadSystemFonts: false } }));
  t.regex(toSvg(small(`\x1b]2;${'x'.repeat(99)}\x07`), { titleBar: true }), />x{35}…</);
});

test('a bad option is named', (t) => {
  const themes = ['blue', null, { red: '#ff0000' }, { cursor: '"/><a' }, { indexed: ['red'] }, { indexed: 'x' }];
  const fonts = ['', "a'b", 7, { size: 0 }, { size: '12' }];
  const bad: object[] = [...themes.map((theme) => ({ theme })), ...fonts.map((font) => ({ font })), { titleBar: 1 }];
  for (const options of bad)
    t.throws(() => toSvg(small(''), options), { instanceOf: RangeError, message: RegExp(Object.keys(options)[0]) });
});

test('a PNG is drawn with the packaged fonts, or with those that are named', async (t) => {
  const screen = small('a\x1b[1mbé');
  const expected = new Resvg(toSvg(screen), { font: { loadSystemFonts: false, fontFiles: packagedFonts() } });
  const png = await toPng(screen, { onWarning() {} });
  t.deepEqual(png, expected.render().asPng());
  t.deepEqual(png, await toPng(screen, { font: 'DejaVu Serif', onWarning() {} }));
  t.notDeepEqual(png, await toPng(screen, { font: 'DejaVu Serif', fontFiles: [SERIF], onWarning() {} }));
  await t.throwsAsync(toPng(screen, { fontFiles: ['package.json'] }), { instanceOf: FileError });
});

test('a PNG warns of what it cannot draw', async (t) => {
  t.is(await warningsOf('é─⠋⚠️\x1b[8m界'), '');
  t.is(await warningsOf('\ue0b0\ue0b6⏺⎿⏵'), '');
  t.regex(await warningsOf('\u0378\u0378⏺', { titleBar: '\u0379' }), /for . \(U\+0379\), . \(U\+0378\)\./);
  t.regex(await warningsOf('a', { font: 'Menlo' }), /To draw it in Menlo, name its file/);
});

const hasFonts = ['noto/NotoColorEmoji.ttf', 'wqy'].every((name) => existsSync(`/usr/share/fonts/truetype/${name}`));
(hasFonts ? test : test.skip)("emoji and CJK come from the system's fonts", async (t) => {
  const texts = ['  ', '界', '한', '🚀', '👍', '👍🏽', '🇯🇵', '👩‍💻'];
  const pictures = await Promise.all(texts.map((text) => toPng(small(text), { onWarning: t.fail })));
  t.is(new Set(pictures.map(String)).size, texts.length);
});

test("a font's two kinds of character map agree", (t) => {
  const font = readFileSync(SERIF);
  const full = glyphsOf(font);
  const cmap = font.readUInt32BE(font.indexOf('cmap') + 8);
  for (let index = 0; index < font.readUInt16BE(cmap + 2); index++) {
    const at = cmap + font.readUInt32BE(cmap + 8 + 8 * index);
    if (font.readUInt16BE(at) === 12) font.writeUInt16BE(99, at);
  }
  const basic = glyphsOf(font);
  const codePoints = Array.from({ length: 0x3000 }, (_, index) => index + 32);
  t.deepEqual(codePoints.filter(basic), codePoints.filter(full));
  t.deepEqual([full(0x1d434), basic(0x1d434)], [true, false]);
});
