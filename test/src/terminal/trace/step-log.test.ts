import test from 'ava';
import { StepLog } from '../../../../src/terminal/trace/step-log.js';
import { render } from '../../../helpers/streams.js';

function stepOf(label, fields = {}) {
  return { kind: 'wait', label, startMs: 0, before: { atMs: 0, screen: undefined }, ...fields };
}

function logOf(count, fieldsOf = (_number) => ({})) {
  const log = new StepLog();
  for (let number = 1; number <= count; number++) {
    const step = stepOf(`step ${number}`, fieldsOf(number));
    log.add(step);
    log.close(step);
  }
  return log;
}

const numbersIn = (log) => log.closed.map(({ number }) => number);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const failing =
  (...numbers) =>
  (number) => ({ failure: numbers.includes(number) ? `failure ${number}` : undefined });

function heavyScreen(number) {
  const rows = range(1, 50).map((y) => `${number} ${y}`.padEnd(200, '.'));
  return { before: { atMs: 0, screen: render(rows.join('\r\n'), { cols: 200, rows: 50 }) } };
}

test('up to the limit nothing is dropped, and then the oldest are', (t) => {
  t.deepEqual([logOf(1000).dropped, numbersIn(logOf(1000))], [0, range(1, 1000)]);
  t.deepEqual([logOf(1003).dropped, numbersIn(logOf(1003))], [3, range(4, 1003)]);
});

test('the failed step stays in a long trace', (t) => {
  const log = logOf(1500, failing(2));
  t.deepEqual([log.dropped, numbersIn(log)], [500, [2, ...range(502, 1500)]]);
  t.like(log.closed[0], { label: 'step 2', failure: 'failure 2' });
});

test('an old failure gives way to a newer one', (t) => {
  t.deepEqual(numbersIn(logOf(2500, failing(2, 1200))), [1200, ...range(1502, 2500)]);
});

test('large screens are bounded too, and the failed step keeps its own', (t) => {
  const log = logOf(400, (number) => ({ ...heavyScreen(number), ...failing(1)(number) }));
  const bytes = log.closed.flatMap(({ before }) => before.picture.rows).join('').length;
  t.true(bytes > 2_500_000 && bytes <= 3_000_000, `${bytes} bytes`);
  t.deepEqual(numbersIn(log), [1, ...range(log.dropped + 2, 400)]);
  t.regex(log.closed[0].before.picture.rows[49], /"1 50\./);
});

test('a screen that does not change is counted once', (t) => {
  const same = heavyScreen(1);
  t.is(logOf(1000, () => same).dropped, 0);
});

test('steps stand in the order in which they began, with what was set until they were closed', (t) => {
  const log = new StepLog();
  const [slow, quick, unfinished] = ['slow', 'quick', 'unfinished'].map((label) => stepOf(label));
  for (const step of [slow, quick, unfinished]) log.add(step);
  log.close(quick);
  log.close(Object.assign(slow, { failure: 'too late' }));
  log.close(Object.assign(quick, { failure: 'after its close' }));
  log.closeAll();
  t.deepEqual(
    log.closed.map(({ label, failure }) => `${label} ${failure}`),
    ['slow too late', 'quick undefined', 'unfinished undefined'],
  );
});

test('steps that never end are bounded too', (t) => {
  const log = new StepLog();
  for (const number of range(1, 5000)) log.add(stepOf(`step ${number}`));
  t.is(log.dropped, 4000);
  log.closeAll();
  t.deepEqual(numbersIn(log), range(4001, 5000));
});

test('a long label and a long failure are cut', (t) => {
  const [{ label, failure }] = logOf(1, () => ({ label: 'a'.repeat(1e6), failure: 'b'.repeat(1e6) })).closed;
  t.regex(label, /^a{2000}\W.{1,40}$/);
  t.regex(failure, /^b{4000}\W.{1,40}$/);
});
