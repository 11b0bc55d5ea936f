import test from 'ava';
import { lines, screen, settled } from 'ptyrx';

test('the timed operators refuse what is not a duration', (t) => {
  for (const make of [() => settled(-1), () => lines(Number.NaN), () => screen({ intervalMs: '5' })])
    t.throws(make, { instanceOf: RangeError, message: /Ms must be a number of milliseconds/ });
});
