import { settled } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';

marble('settled: a repeat does not restart the wait, and the last value is kept', settled(5), {
  source: '-a-b-b------c|',
  values: { a: 'a', b: 'b', c: 'c' },
  raw: true,
  expected: '--------b----(c|)',
});
edges('settled', settled(5), { input: 'a', emitsAtOnce: false });

marble(
  'settled: waits 100 ms by default, and takes a test of sameness',
  settled(undefined, (a, b) => a.toLowerCase() === b.toLowerCase()),
  {
    source: 'a 49ms b 149ms |',
    values: { a: 'a', b: 'A' },
    raw: true,
    expected: '100ms a 99ms |',
  },
);
