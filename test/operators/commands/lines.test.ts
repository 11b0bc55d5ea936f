import test from 'ava';
import { lines } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { bytes, collect, split } from '../../helpers/streams.js';

marble('lines: the first at once, then one batch per 100 ms, and the rest at the end', lines(), {
  source: 'a 9ms b 9ms c 279ms d 9ms e 9ms |',
  values: { a: '1\n', b: '2\n', c: '3\n4\xe2\x82', d: '\xac\n', e: '5\n6' },
  expected: 'w 99ms x 199ms y 19ms (z|)',
  results: { w: '1\n', x: '2\n3\n', y: '4€\n', z: '5\n6' },
});
marble('lines: unsubscribing cancels the trailing batch', lines(), {
  source: 'aa',
  values: { a: '1\n' },
  expected: 'x',
  results: { x: '1\n' },
  unsubscribe: '^ 50ms !',
});
edges('lines', lines(), { input: bytes('1\n') });

test('lines: an endless line is emitted in parts, between characters', (t) => {
  const text = '€'.repeat(12_000_000);
  const parts = collect(split(bytes(text), [1_000_000]), lines());
  t.is(parts.length, 2);
  t.true(parts.join('') === text);
});
