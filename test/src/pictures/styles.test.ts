import { Resvg } from '@resvg/resvg-js';
import test from 'ava';
import { toSnapshot, toSvg } from 'ptyrx';
import { osc, render } from '../../helpers/streams.js';

const linked = (url, text) => `${osc(`8;;${url}`)}${text}${osc('8;;')}`;
const draw = (output) => toSvg(render(`\x1b[?25l${output}`, { cols: 12, rows: 1 }));
const paint = (svg) => new Resvg(svg, { font: { loadSystemFonts: false } }).render();

/** The red of each pixel where the first cell's underline goes. */
function underlineOf(output) {
  const { pixels, width } = paint(draw(output));
  return Array.from({ length: 10 }, (_, x) => (pixels[(26 * width + 10 + x) * 4] > 128 ? '#' : ' ')).join('');
}

const STYLED = `\x1b[2ma\x1b[1mb\x1b[22;1mc\x1b[0;4md\x1b[4:4me\x1b[4:5;58:5:1mf\x1b[m${linked('https://example.com/', 'g')}`;
const stylesOf = (styles) =>
  toSnapshot(render(STYLED, { cols: 10, rows: 1 }), { styles })
    .split('\n')
    .slice(2, -2);

test('styles: true neither lists the newer attributes nor splits a run on them', (t) => {
  t.deepEqual(stylesOf(true), ['┆  1-2 bold', '┆  3-5 single underline']);
});

test("styles: 'all' lists them", (t) => {
  t.deepEqual(stylesOf('all'), [
    '┆  0-0 dim',
    '┆  1-1 bold, dim',
    '┆  2-2 bold',
    '┆  3-3 single underline',
    '┆  4-4 dotted underline',
    '┆  5-5 dashed underline, underline color red',
    '┆  6-6 link https://example.com/',
  ]);
});

test('faint text is drawn between its colour and its background', (t) => {
  const svg = draw('\x1b[2;38;2;200;100;0;48;2;0;0;100ma\x1b[22mb');
  t.regex(svg, /fill="#783c28"[^>]*>a<.*fill="#c86400"[^>]*>b</s);
});

test('underlines are solid, dotted or dashed', (t) => {
  t.deepEqual(
    ['4', '4:4', '4:5'].map((code) => underlineOf(`\x1b[${code}m `)),
    ['##########', '# # # # # ', '###  ###  '],
  );
});

test("an underline's colour is not that of the text or of a strike", (t) => {
  const svg = draw('\x1b[4;9;32;58:2::1:2:3ma');
  t.deepEqual(svg.match(/(?<=stroke=")[^"]+|(?<=<text fill=")[^"]+/g), ['#3fae5a', '#010203', '#3fae5a']);
});

test('a web link is an anchor around its own text', (t) => {
  const svg = draw(`a${linked('https://example.com/1', 'bc')}${linked('HTTP://example.com/2', 'd')}e`);
  const anchors = [...svg.matchAll(/<a href="(.*?)"><text[^>]*>(.*?)<\/text><\/a>/g)].map((match) => match.slice(1));
  t.deepEqual(anchors, [
    ['https://example.com/1', 'bc'],
    ['HTTP://example.com/2', 'd'],
  ]);
});

test('a link cannot leave its attribute', (t) => {
  const svg = draw(linked('https://example.com/?a&b="><script>', 'x'));
  t.true(svg.includes('<a href="https://example.com/?a&#38;b=&#34;&#62;&#60;script&#62;">'));
  t.notThrows(() => paint(svg));
});

test('any other link is plain text', (t) => {
  const urls = [
    'javascript:a()//https://b',
    'data:text/html,a',
    'file:///a',
    '//example.com',
    ' https://a',
    'httpsx://a',
  ];
  for (const url of urls) t.is(draw(linked(url, 'x')), draw('x'), url);
});
