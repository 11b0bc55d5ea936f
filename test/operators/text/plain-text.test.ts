import test from 'ava';
import fc from 'fast-check';
import { plainText } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { bytes, chunkLengths, collect, holds, latin1, split } from '../../helpers/streams.js';
import { textOf } from '../../helpers/text.js';

marble('plainText: a line is emitted once no redraw can reach it', plainText({ rows: 2 }), {
  source: '-a-b-c-|',
  values: { a: '10%', b: '\r100%\r\n', c: 'next\r\nlast' },
  expected: '-----x-(y|)',
  results: { x: '100%\n', y: 'next\nlast' },
});
edges('plainText', plainText({ rows: 1 }), { input: bytes('a\n') });

for (const [name, input, expected, options] of [
  ['escape sequences', '\x1b[1;31ma\x1b]0;t\x07\x1b]8;;u\x1b\\b\x1bP+q\x1b\\\x1b(B\x1b[m\x07\0', 'ab'],
  ['nothing trimmed', '\r\n  a  \r\n\r\n ', '\n  a  \n\n '],
  ['tabs', 'a\tb\t\r\n\t', 'a\tb\t\n\t'],
  ['writing over a tab', 'a\tb\rxy', 'xy      b'],
  ['bare line feeds', 'a\nb\n', 'a\nb\n'],
  ['backspace', 'ab\b\bx_\bY\b', 'xY'],
  ['a wide character', '界界x\ra', 'a 界x'],
  ['combining marks', 'e\u0301b\r\x1b[Cc\u0302', 'e\u0301c\u0302'],
  ['erase in line', 'abcdef\x1b[3D\x1b[K|\r\nabcdef\x1b[3D\x1b[1K\r\nabc\x1b[2Kd', 'abc|\n    ef\n   d'],
  ['erase below', 'a\r\nb\r\nc\r\n\x1b[2A\x1b[Jd\r\n', 'a\nd\n'],
  ['erased lines leave no blanks', 'a\r\nb\r\nc\r\n\x1b[A\x1b[2K\x1b[A\x1b[2Kd', 'a\nd\n'],
  ['insert, delete and erase characters', 'abcdef\r\x1b[2@XY\x1b[P\x1b[2X', 'XY  def'],
  ['insert and delete lines', 'a\r\nb\r\nc\x1b[F\x1b[Lx\x1b[E\x1b[M', 'a\nx\nc'],
  ['save and restore', 'a\x1b7 1%\r\nb\x1b8 2%\x1b[s\x1b[2;2H!\x1b[u.', 'a 2%.\nb!'],
  ['repeat and line drawing', '-\x1b[3b\x1b(0lq\x1b(Bq', '----┌─q'],
  ['clearing loses no line', '1\r\n2\r\n3\r\n\x1b[H\x1b[2Jx', '1\n2\n3\nx', { rows: 3 }],
  ['a redraw reaches 24 lines by default', `a\nb${'\n'.repeat(23)}\x1b[99Ax`, `a\nx\n`],
  ['the oldest alternate screen', 'a\x1b[?47hmenu\x1b[?47lb', 'ab'],
  ['clearing the scrollback erases nothing', 'a\nb\x1b[3J', 'a\nb'],
  ['erase above', 'a\nbc\nd\x1b[2;1H\x1b[1J', '\n c\nd'],
  ['reverse index', 'a\nb\x1bMc', 'ac\nb'],
  ['a gap is 1,000 columns at most', 'a\x1b[999C\x1b[999Cb', `a${' '.repeat(1000)}b`],
  ['a mark on a redrawn wide character goes with it', 'abc\r界\u0301\rxy', 'xyc'],
  ['a mark on a redrawn wide character does not split it', 'abc\r界\u0301\rx', 'x c'],
  ['a reset loses no line', 'a\r\nb\x1bcc', 'a\nb\nc'],
  ['older lines are final', '1\r\n2\r\n3\r\n\x1b[9Ax', '1\n2\nx\n', { rows: 2 }],
  ['the alternate screen is gone afterwards', 'a\r\n\x1b[?1049h\x1b[Hmenu\x1b[?1049lb', 'a\nb'],
  ['the alternate screen is read while it lasts', 'a\x1b[?1049h\x1b[2;3Hmenu', 'a\n\n  menu'],
  ['a progress line longer than the terminal', `${'#'.repeat(25)}\r\x1b[Kdone`, 'done', { cols: 10 }],
  [
    'moving up counts the rows of a long line',
    `keep\r\n${'x'.repeat(25)}\r\n${'\x1b[1A\x1b[2K'.repeat(3)}\x1b[Gnew`,
    'keep\nnew\n',
    { cols: 10 },
  ],
  ["a line editor's forced wrap", '0123456789 \rabc\r\n', '0123456789abc\n', { cols: 10 }],
  ['a character that is cut off', latin1('a\xff\xe2\x82'), 'a\ufffd\ufffd'],
]) {
  test(`plainText: ${name}`, (t) => t.is(textOf(input, options), expected));
}

test('plainText: an endless line streams out whole', (t) => {
  const line = 'ab界'.repeat(30_000);
  const parts = collect(split(bytes(`a\n${line}`), [4096]), plainText());
  t.true(parts.length > 2);
  t.true(parts.join('') === `a\n${line}`);
});

test('plainText: any chunking gives one text, without a control character', (t) => {
  const csi = fc
    .tuple(fc.constantFrom('', 1, 2, 3, 99999), fc.constantFrom(...'ABCDEFGHJKLMPX@bdsum'))
    .map(([count, final]) => `\x1b[${count}${final}`);
  const part = fc.oneof(
    csi,
    fc.constantFrom(
      'abc',
      'x ',
      '界',
      '\u0301',
      '\r',
      '\n',
      '\t',
      '\b',
      '\x1b',
      '\x1bM',
      '\x1b]0;',
      '\x07',
      '\x1b[?1049h',
      '\x1b[?1049l',
    ),
  );
  holds(
    t,
    fc.property(fc.array(part, { maxLength: 50, size: 'max' }), chunkLengths, (parts, lengths) => {
      const source = bytes(parts.join(''));
      const whole = textOf(source, { cols: 5, rows: 4 });
      return (
        textOf(split(source, lengths), { cols: 5, rows: 4 }) === whole && !/[\0-\x08\x0b-\x1f]|undefined/.test(whole)
      );
    }),
    1500,
  );
});

for (const [name, start, unit] of [
  ['moves', '', '\x1b[999Cx'],
  ['repeats', 'x', '\x1b[999b'],
  ['a cursor saved far out', `${'\x1b[999C'.repeat(16)}\x1b[399C\x1b7`, '\x1b8xx'],
  ['inserted blanks', '', 'x\r\x1b[999@\n'],
]) {
  test(`plainText: one chunk of ${name} comes out in bounded pieces`, (t) => {
    const lengths = collect([start + unit.repeat(8000)], plainText()).map((text) => text.length);
    t.true(lengths.length > 1);
    t.true(Math.max(...lengths) < 3_000_000);
  });
}
