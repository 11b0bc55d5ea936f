import test from 'ava';
import { WrapRun } from '../../../../operators/screen/fast-forward/wrap-run.js';

/** How many of 400 kB on one line have been passed on, before a look and after it. */
function passed(scrollback) {
  let count = 0;
  const push = (input) => (count += input.length ?? 0);
  const run = new WrapRun(scrollback, { size: { cols: 100, rows: 10 }, scrollsPlainly: true, push });
  for (let piece = 0; piece < 400; piece++) run.push(Buffer.alloc(1000, 'x'));
  const before = count;
  run.push({ type: 'frame' });
  return [before, count];
}

test('of an endless line, only its start and the rows that can still be seen are passed on', (t) => {
  const [before, after] = passed(9);
  t.is(before, 1000);
  t.true(after >= 4000 && after < 7000);
});

test('an endless line is not held for a scrollback that would take long to fill', (t) => {
  t.deepEqual(passed(100_000), [400_000, 400_000]);
});
