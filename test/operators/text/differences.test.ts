import test from 'ava';
import { TextReader } from '../../../operators/text/text-reader.js';
import { bytes } from '../../helpers/streams.js';
import { textOf } from '../../helpers/text.js';

const long = (letter) => letter.repeat(25);

for (const [name, input, expected] of [
  ['clear', 'failed\r\n\x1b[H\x1b[2J\x1b[3Jok', 'failed\nok'],
  ['clearing before going home', 'a\r\nb\x1b[2J\x1b[Hc', 'a\nb\nc'],
  ['clearing from home', 'a\r\nb\r\n\x1b[H\x1b[Jc', 'a\nb\nc'],
  ['clearing twice', 'a\r\n\x1b[2J\x1b[2Jb', 'a\nb'],
  ['a reset on the alternate screen', 'a\x1b[?1049hmenu\x1b[2Jmore\x1bcb', 'a\nb'],
  ['a redraw from the first row is no clearing', '\x1b[Ha\r\nb\r\n\x1b[2A\x1b[Jc\r\x1b[Jd', 'd'],
  ['tabs at the edge', 'a\tb\t\t\tc\td\te', 'a\tb\t\t\tc\td\te'],
  ['a tab that is shifted', 'a\tb\r\x1b[P', '       b'],
  ['a line that is longer than the screen', 'x'.repeat(100), 'x'.repeat(100)],
  ['a long progress line', `top\r\n${[...'abcdefgh'].map(long).join('\r')}\r\nend`, `top\n${long('h')}\nend`],
  ['a shorter line over a long one', `${long('a')}\rbb`, `bb${'a'.repeat(23)}`],
  ['erasing before the return', `${long('a')}\x1b[2K\rdone`, 'done'],
  ['a return before a line feed', `${long('a')}\r\r\nb`, `${long('a')}\nb`],
  ['a return and a move right', `${'a'.repeat(13)}\r\x1b[Cb`, `${'a'.repeat(11)}ba`],
  ['an editor that goes back up', `${'a'.repeat(13)}\r\x1b[K\x1b[Ab`, `b${'a'.repeat(9)}`],
  ['the alternate screen, entered low down', 'a\r\nb\r\n\x1b[?1049hmenu', 'a\nb\nmenu'],
  ['a shift that cuts wide characters', '日本語ab\x1b[2G\x1b[2P', '  語ab'],
  ['side margins', 'abcd\r\nefgh\x1b[?69h\x1b[2;3s\x1b[S', 'afgd\ne  h'],
]) {
  test(`the text of a small screen: ${name}`, (t) => t.is(textOf(input, { cols: 10, rows: 4 }), expected));
}

const read = (layouts, output) => {
  const reader = new TextReader({ layouts });
  return [...reader.read(bytes(output))].join('') + reader.finish();
};

test('the rows above the first are no part of the text', (t) => {
  t.is(read([{ offset: 0, cols: 10, rows: 4, x: 0, y: 2 }], 'a\r\nb\r\nc\x1b[2Hx\x1b[4;2H'), 'x\nb\nc');
});

test('a resize wraps the lines again', (t) => {
  const layouts = [
    { offset: 0, cols: 10, rows: 4, x: 0, y: 0 },
    { offset: 10, cols: 4, rows: 4, x: 0, y: 2 },
  ];
  t.is(read(layouts, 'abcdefgh\r\n\x1b[Ax'), 'abcdxfgh\n');
});

test('a saved cursor follows the rows that a resize moves', (t) => {
  const layouts = [
    { offset: 0, cols: 10, rows: 4, x: 0, y: 2 },
    { offset: 6, cols: 10, rows: 6, x: 1, y: 5 },
  ];
  t.is(read(layouts, 'a\x1b7\r\nb\x1b8x'), 'ax\nb');
});
