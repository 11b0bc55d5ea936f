import test from 'ava';
import { render } from '../../helpers/streams.js';

const GRID = 'abcde\r\nfghij\r\nklmno';
const MARGINS = '\x1b[?69h\x1b[2;4s\x1b[2;3r';

const after = (output) => render(GRID + output, { cols: 5, rows: 3 });
const rowsAfter = (output) => after(output).text().replaceAll('\n', '|');

test('a rectangle is filled or erased, as far as it is on the screen', (t) => {
  t.is(rowsAfter('\x1b[42;2;4;99;99$x'), 'abcde|fgh**|klm**');
  t.is(rowsAfter('\x1b[1;2;2;3$z'), 'a  de|f  ij|klmno');
  t.is(rowsAfter(`${MARGINS}\x1b[?6h\x1b[42;1;1;1;2$x`), 'abcde|f**ij|klmno');
  t.is(rowsAfter('\x1b[H\x1b[1"qP\x1b[${'), 'P||');
  t.is(rowsAfter('\x1b[27$x\x1b[42;1;4;3;2$x\x1b[3;1;1;5$z\x1b[1;9$z'), 'abcde|fghij|klmno');
});

test('an index sideways moves the cursor, or at a margin the text', (t) => {
  t.like(after('\x1b[1;3H\x1b6\x1b6\x1b9').cursor, { x: 1, y: 0 });
  t.is(rowsAfter(`${MARGINS}\x1b[2;2H\x1b6`), 'abcde|f ghj|k lmo');
  t.is(rowsAfter(`${MARGINS}\x1b[2;4H\x1b9`), 'abcde|fhi j|kmn o');
});

test('private modes are saved and restored', (t) => {
  const { modes } = after('\x1b[?2004h\x1b[?1;2004s\x1b[?1;1004h\x1b[?2004l\x1b[?1;1004;2004r');
  t.like(modes, { applicationCursorKeys: false, bracketedPaste: true, focusEvents: true });
});
