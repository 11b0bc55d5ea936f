import test from 'ava';
import { lines } from 'ptyrx';
import { cancelsTimer, edges, marble } from '../../helpers/marbles.js';
import { bytes, collect, split } from '../../helpers/streams.js';

marble('lines: the first at once, then one batch per 100 ms, and the rest at the end', lines(), {
  source: 'a 9ms b 9ms c 279ms d 9ms e 9ms |',
  values: { a: '1\n', b: '2\n', c: '3\n4\xe2\x82', d: '\xac\n', e: '5\n6' },
  expected: 'w 99ms x 199ms y 19ms (z|)',
  results: { w: '1\n', x: '2\n3\n', y: '4€\n', z: '5\n6' },
});
cancelsTimer('lines: unsubscribing cancels the trailing batch', lines(), bytes('1\n'));
edges('lines', lines(), { input: bytes('1\n') });

test('lines: an endless line is emitted in parts, between characters', (t) => {
  const text = '€'.repeat(12_000_000);
  const parts = collect(split(bytes(text), [1_000_000]), lines());
  t.is(parts.length, 2);
  t.true(parts.join('') === text);
});

test('lines: an unfinished line waits up to 32 MiB exactly', (t) => {
  const parts = collect([Buffer.alloc(32 << 20, 'x'), 'y', 'z'], lines());
  t.deepEqual(
    parts.map((part) => part.length),
    [(32 << 20) + 1, 1],
  );
});
