import test from 'ava';
import { screen, toSvg, xtermjs } from 'ptyrx';
import { render, repliesTo } from '../../helpers/streams.js';

const ASK = '\x1b]11;?\x07\x1b[?996n';

test('a program is told of the theme, also after it has reset its colours', (t) => {
  const light = ['\x1b]11;rgb:fcfc/fcfc/fafa\x07', '\x1b[?997;2n'];
  for (const before of ['', '\x1b]11;#000000\x07\x1b]111\x07', '\x1bc'])
    t.deepEqual(repliesTo(before + ASK, { theme: 'light' }), light);
  t.deepEqual(repliesTo(ASK, { theme: { background: '#002b36' } }), ['\x1b]11;rgb:0000/2b2b/3636\x07', '\x1b[?997;1n']);
});

test("a picture has the terminal's theme unless it is given another, and keeps the program's colours", (t) => {
  const frame = render('\x1b]10;#123456\x07x', { theme: 'light' });
  t.regex(toSvg(frame), /#fcfcfa.*#123456/s);
  t.regex(toSvg(frame, { theme: 'dark' }), /#16181d.*#123456/s);
});

test('a theme that cannot be followed is refused', (t) => {
  t.throws(() => screen({ theme: 'ligth' }), { instanceOf: RangeError });
  t.throws(() => screen({ theme: 'light', emulator: xtermjs }), { instanceOf: TypeError, message: /theme/ });
});
