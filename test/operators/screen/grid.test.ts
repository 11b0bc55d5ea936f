import test from 'ava';
import { render } from '../../helpers/streams.js';

test('a row that has moved between side margins keeps its cells when it is drawn in', (t) => {
  const moved = 'abcdef\r\n1\x1b[2;31m👍🏽\x1b[m456\x1b[?69h\x1b[2;5s\x1b[S\x1b[?69l';
  const frame = render(`${moved}\x1b[1;5H\x1b[44m\x1b[X`, { cols: 6, rows: 2 });
  t.is(frame.text(), 'a👍🏽4 f\n1    6');
  t.like([frame.cell(1, 0), frame.cell(4, 0)], [{ dim: true, fg: 'red' }, { bg: 'blue' }]);
});

const resize = (cols, rows) => ({ type: 'resize', cols, rows });

test('a resize joins a line whose start is in the scrollback', (t) => {
  const lines = 'first line of text\r\n\x1b[31msecond line of text\r\nthird line of text\r\n';
  const frame = render([lines, resize(12, 4), resize(20, 4)], { cols: 20, rows: 4 });
  t.deepEqual(frame.scrollback, []);
  t.is(frame.text(), 'first line of text\nsecond line of text\nthird line of text\n');
  t.deepEqual([frame.cell(0, 1).fg, frame.cursor.y], ['red', 3]);
});

test('scroll left and right move the rows between the margins, and leave the cursor', (t) => {
  const after = (output) => render(`abcdef\r\nghijkl\r\nmnopqr${output}`, { cols: 7, rows: 3 });
  t.is(after('\x1b[2 @').text(), 'cdef\nijkl\nopqr');
  t.is(after('\x1b[2 A').text(), '  abcde\n  ghijk\n  mnopq');
  t.is(after('\x1b[1;2r\x1b[ @').text(), 'bcdef\nhijkl\nmnopqr');
  t.is(after('\x1b[99 @').text(), '\n\n');
  t.like(after('\x1b[2 A').cursor, { x: 6, y: 2 });
});

test('a run of one character is laid out as each would be by itself', (t) => {
  for (const text of [
    'a──────────b',
    '\x1b[?7l─────────',
    'ab\r\x1b[4h───',
    '\u17b6\u17b6\u17b6\u17b6a',
    '───\u0301',
  ]) {
    const [fast, plain] = [true, false].map((fastForward) => render(text, { cols: 8, rows: 2, fastForward }));
    t.deepEqual(fast.toCapture(), plain.toCapture(), text);
  }
});
