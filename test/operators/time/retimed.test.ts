import test from 'ava';
import fc from 'fast-check';
import { retimed } from '../../../operators/time/retimed.js';
import { edges, marble } from '../../helpers/marbles.js';
import { collect, holds } from '../../helpers/streams.js';

const timing = (options = {}) => retimed({ speed: 1, maxPauseMs: Infinity, shortestMs: 40, ...options });
const at = (times) => Object.fromEntries(Object.entries(times).map(([name, atMs]) => [name, { name, atMs }]));

marble('retimed: time starts at the first value, and each waits for the next', timing(), {
  source: 'a-b-|',
  values: at({ a: 500, b: 800 }),
  expected: '--a-(b|)',
  results: at({ a: 0, b: 300 }),
});
marble('retimed: a pause is cut after the speed has been applied', timing({ speed: 2, maxPauseMs: 300 }), {
  source: 'a-b-c-|',
  values: at({ a: 0, b: 400, c: 9000 }),
  expected: '--a-b-(c|)',
  results: at({ a: 0, b: 200, c: 500 }),
});
marble('retimed: of a burst the last is kept, and what follows is not late', timing(), {
  source: 'a-b-c-d-|',
  values: at({ a: 0, b: 1, c: 2, d: 1000 }),
  expected: '--a---c-(d|)',
  results: at({ a: 0, c: 40, d: 1000 }),
});
marble('retimed: a clock that is set back takes no time', timing(), {
  source: 'a-b-c-d-|',
  values: at({ a: 0, b: 900, c: 100, d: 200 }),
  expected: '--a---c-(d|)',
  results: at({ a: 0, c: 900, d: 1000 }),
});
edges('retimed', timing(), { input: { atMs: 0 }, emitsAtOnce: false });

test('retimed: values keep their order and their distance, none is early, and the last is there', (t) => {
  const property = fc.property(fc.array(fc.nat(100), { minLength: 1 }), (gaps) => {
    let clockMs = -gaps[0];
    const values = gaps.map((gap) => {
      clockMs += gap;
      return { atMs: clockMs, wasMs: clockMs };
    });
    const film = collect(values, timing());
    return (
      film.at(-1).wasMs === clockMs &&
      film.every(({ atMs, wasMs }, index) => {
        return atMs >= wasMs && atMs <= wasMs + 40 && (index === 0 || atMs - film[index - 1].atMs >= 40);
      })
    );
  });
  holds(t, property);
});
