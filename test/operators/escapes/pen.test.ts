import test from 'ava';
import { drawn } from '../../helpers/streams.js';

test('an SGR of 16 parameters passes, and one of 17 is folded', (t) => {
  const sgr = (count) => `\x1b[${'1;'.repeat(count - 1)}3m`;
  t.is(drawn(sgr(16)), sgr(16));
  t.is(drawn(sgr(17)), '\x1b[1;3m');
});

test('an SGR is read up to its 128th parameter', (t) => {
  t.is(drawn(`\x1b[${'1;'.repeat(127)}3;4m`), '\x1b[1;3m');
});

test('a colour past 255 wraps round', (t) => {
  t.is(drawn('\x1b[38;5;256m'), '\x1b[38;5;0m');
});

test('each style of underline is spelled in its standard form by the guard', (t) => {
  t.deepEqual(
    [0, 1, 2, 3, 4].map((style) => drawn(`\x1b[4:${style}m`)),
    ['\x1b[24m', '\x1b[4m', '\x1b[21m', '\x1b[4:3m', '\x1b[4m'],
  );
});
