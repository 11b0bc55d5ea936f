import test from 'ava';
import { render } from '../../helpers/streams.js';

test('a row that has dropped out of the scrollback does not come back when the screen grows', (t) => {
  const output = Array.from({ length: 7 }, (_, index) => index + 1).join('\r\n');
  const grownTo = (rows) => render([output, { type: 'resize', cols: 9, rows }], { cols: 9, rows: 2, scrollback: 4 });
  t.deepEqual(grownTo(2).scrollback, ['2', '3', '4', '5']);
  t.deepEqual(grownTo(4).scrollback, ['2', '3']);
  t.is(grownTo(8).text({ scrollback: true }).trimEnd(), '2\n3\n4\n5\n6\n7');
});
