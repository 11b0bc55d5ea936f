import test from 'ava';
import { toSvg } from 'ptyrx';
import { osc, render, repliesTo } from '../../helpers/streams.js';

const colorsAfter = (...contents) => repliesTo(contents.map(osc).join('')).map((reply) => reply.slice(2, -1));

test('a colour is told as pictures draw it, with the terminator of the query', (t) => {
  t.deepEqual(repliesTo('\x1b]11;?\x07\x1b]10;?\x1b\\'), [
    '\x1b]11;rgb:1616/1818/1d1d\x07',
    '\x1b]10;rgb:d8d8/dada/dede\x1b\\',
  ]);
  t.deepEqual(colorsAfter('4;1;?;196;?;256;?', '12;?'), [
    '4;1;rgb:d6d6/4545/4545',
    '4;196;rgb:ffff/0000/0000',
    '12;rgb:d8d8/dada/dede',
  ]);
  t.regex(toSvg(render('\x1b[31mx')), /#16181d.*#d64545/s);
});

test('colours are set in both hexadecimal forms, and anything else changes nothing', (t) => {
  const specs = { 'rgb:f/80/1234': '#ff8012', '#F81': '#f08010', '#123456': '#123456', '#1234abcd5678': '#12ab56' };
  for (const [spec, color] of Object.entries(specs)) t.is(render(osc(`4;7;${spec}`)).palette.indexed[7], color);
  for (const spec of ['', '#12', 'rgb:1/2', '#123456"/>'])
    t.deepEqual(render(osc(`11;${spec}`)).palette, render('').palette);
  t.deepEqual(colorsAfter('10;#010203;#040506', '10;?;?'), ['10;rgb:0101/0202/0303', '11;rgb:0404/0505/0606']);
});

test('colours are reset one by one, all at once, or by a hard reset', (t) => {
  const set = osc('4;1;#111111;2;#222222') + osc('10;#aaaaaa;#bbbbbb;#cccccc');
  const { palette } = render('');
  t.deepEqual(render(set + osc('104;1')).palette.indexed.slice(1, 3), [palette.indexed[1], '#222222']);
  t.like(render(set + osc('111')).palette, {
    foreground: '#aaaaaa',
    background: palette.background,
    cursor: '#cccccc',
  });
  t.deepEqual(render(set + ['104', '110', '111', '112'].map(osc).join('')).palette, palette);
  t.deepEqual(render(`${set}\x1bc`).palette, palette);
});

test('a picture has the colours that the program set', (t) => {
  const svg = toSvg(render(`a\x1b[31mb${osc('4;1;#111111')}${osc('10;#aaaaaa;#bbbbbb;#cccccc')}`));
  for (const part of [/<rect[^>]*#bbbbbb/, /<rect[^>]*#cccccc/, /#aaaaaa[^>]*>a</, /#111111[^>]*>b</])
    t.regex(svg, part);
});
