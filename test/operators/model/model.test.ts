import test from 'ava';
import { render } from '../../helpers/streams.js';

const resize = (cols, rows) => ({ type: 'resize', cols, rows });

/** What xterm shows on six columns and four rows. */
const AS_IN_XTERM = [
  ['restoring the cursor restores the character set', '\x1b7\x1b(0q\x1b8\x1b[Cq', '─q'],
  ['restoring the cursor restores origin mode', '\x1b[2;3r\x1b[?6h\x1b7\x1b[?6l\x1b8\x1b[Hx', '\nx'],
  ['restoring the cursor restores a pending wrap', 'abcdef\x1b7\x1b[3H\x1b8g', 'abcdef\ng'],
  ['each screen saves its own cursor', '\x1b[2;2H\x1b[?1049h\x1b[4;4H\x1b7\x1b[?1049lx', '\n x'],
  [
    'a saved cursor follows rows that come back',
    ['1\r\n2\r\n3\r\n4\r\n5\r\n6\x1b[A\x1b7\n', resize(6, 6), '\x1b8x'],
    '1\n2\n3\n4\n5x\n6',
  ],
  ['up stops at the margin', '\x1b[2;3r\x1b[3H\x1b[9Ax', '\nx'],
  ['down stops at the margin, unless it starts below', '\x1b[1;2r\x1b[9Bx\x1b[3H\x1b[9Ey', '\nx\n\ny'],
  ['inserting a line returns the carriage', 'abc\x1b[Lx', 'x\nabc'],
  ['deleting a line returns the carriage', 'abc\x1b[Mx', 'x'],
  ['an inverted region is ignored', 'a\x1b[3;2rb', 'ab'],
  ['an empty region is ignored', 'a\x1b[2;2rb', 'ab'],
  ['an erase cancels a pending wrap', 'abcdef\x1b[Kg', 'abcdeg'],
  ['a line feed cancels a pending wrap', 'abcdef\ng', 'abcdef\n     g'],
  ['a backspace cancels a pending wrap', 'abcdef\bg', 'abcdgf'],
  ['a tab and a colour leave a wrap pending', 'abcdef\t\x1b[31mg', 'abcdef\ng'],
  ['a letter over the left half of a wide character', '日本\rx', 'x 本'],
  ['a letter over the right half of a wide character', '日本\x1b[2Gx', ' x本'],
  ['a deletion does not join the halves of two wide characters', '日本x\x1b[2G\x1b[2P', '  x'],
  ['a wide character that may not wrap is dropped', '\x1b[?7labcde界', 'abcde'],
  ['side margins bound a deletion', 'abcdef\x1b[?69h\x1b[2;4s\x1b[1;2H\x1b[P', 'acd ef'],
  ['side margins bound an insertion', 'abcdef\x1b[?69h\x1b[2;4s\x1b[1;2H\x1b[@', 'a bcef'],
  ['side margins bound a scroll', 'abcdef\r\n123456\x1b[?69h\x1b[2;4s\x1b[S', 'a234ef\n1   56'],
  ['a selective erase spares protected cells', 'a\x1b[1"qb\x1b["qc\x1b[?2K', ' b'],
  ['a cluster that becomes wide at the margin wraps', 'abcde⚠\ufe0fx', 'abcde\n⚠\ufe0fx'],
  [
    'output that uses the code points of stand-ins survives',
    '\u{50041}\u{90000}\u{70041}',
    '\u{50041}\u{90000}\u{70041}',
  ],
  ['widening keeps the place of a pending wrap', ['abcdef', resize(9, 4), 'g'], 'abcdefg'],
  ['growing takes rows back', ['1\r\n2\r\n3\r\n4', resize(6, 2), resize(6, 4), '!'], '1\n2\n3\n4!'],
];

const draw = (input, options) => render(input, { cols: 6, rows: 4, ...options });

for (const [title, input, expected] of AS_IN_XTERM) test(title, (t) => t.is(draw(input).text().trimEnd(), expected));

test("the erase that follows grep's colours costs no character at the margin", (t) => {
  t.is(draw('abcde\x1b[31m\x1b[Kf\x1b[m\x1b[Kg').text().trimEnd(), 'abcdef\ng');
});

test('restoring the cursor leaves its look, and the title stack restores the title', (t) => {
  t.true(draw('\x1b[?25l\x1b[?1049h\x1b[?25h\x1b[?1049l').cursor.visible);
  t.is(draw('\x1b]2;outer\x07\x1b[22;0t\x1b]2;inner\x07\x1b[23;0t').title, 'outer');
});

test('CSI S and a screen of one row fill the scrollback, and deleting a line does not', (t) => {
  const scrolled = [draw('a\x1b[S'), draw('a\r\n', { rows: 1 }), draw('a\x1b[M')];
  t.deepEqual(
    scrolled.map((frame) => frame.scrollback),
    [['a'], ['a'], []],
  );
});

test('faint text, links and underlines are in the cells, the pen and the scrollback, and outlast a resize', (t) => {
  const style = {
    dim: true,
    bold: true,
    fg: 'red',
    link: 'https://example.com/a;b',
    underline: 'dashed',
    underlineColor: '#ff0000',
  };
  const start = '\x1b[1;2;31;4:5;58:2::255:0:0m\x1b]8;id=7;https://example.com/a;b\x1b\\界';
  const input = `${start}\x1b[22;24;59;38;2;1;0;0mb\x1b]8;;\x07\x1b[mc\r\n\n\n\n`;
  t.like(draw(start).pen, style);
  t.like(draw(input).find('界', { scrollback: true }), { y: -1, style });
  const grown = draw([input, resize(9, 5)]);
  t.like(grown.cell(0, 0), style);
  t.like(grown.cell(2, 0), { dim: false, bold: false, fg: '#010000', link: style.link, underlineColor: undefined });
  t.like(grown.cell(3, 0), { link: undefined, fg: undefined });
});

test('a line that is redrawn without end keeps its cells', (t) => {
  const input = Array.from({ length: 3000 }, (_, index) => `\x1b[3G\x1b]8;;u:${index}\x07e\u0301\x1b]8;;\x07`);
  const frame = draw(`\x1b[2m👍🏽${input.join('')}`);
  t.like(
    [frame.cell(0, 0), frame.cell(2, 0)],
    [
      { text: '👍🏽', dim: true },
      { text: 'e\u0301', link: 'u:2999' },
    ],
  );
});

test('widths by code point are East Asian widths', (t) => {
  t.deepEqual(
    ['👩‍💻|', '🫠|', '界|'].map((input) => draw(input, { widths: 'codepoint' }).find('|').x),
    [4, 2, 2],
  );
  t.throws(() => draw('', { widths: 'wide' }), { instanceOf: RangeError });
});
