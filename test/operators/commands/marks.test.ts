import test from 'ava';
import fc from 'fast-check';
import { marks } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { stream } from '../../helpers/marked.js';
import { bytes, chunkLengths, collect, holds, split } from '../../helpers/streams.js';

marble('marks: only what may be a mark waits', marks(), {
  source: '-a---b------c---d|',
  values: { a: 'x\x1b]63', b: '3;C\x07y', c: '\x1b]6', d: '4' },
  show: (event) => `${event.offset} ${event.mark?.kind ?? Buffer.from(event.bytes)}`,
  expected: '-x---(my)-------(ab) ',
  results: { x: '0 x', m: '1 start', y: '9 y', a: '10 \x1b]6', b: '13 4' },
  unsubscribe: '^----------------!',
});
edges('marks', marks(), { input: bytes('x') });

test('an unterminated mark is given up at 64 KiB', (t) => {
  const open = `\x1b]633;E;${'x'.repeat(70_000)}`;
  const events = collect(split(bytes(`${open}\x07`), [1000]), marks());
  t.is(events[0].bytes.length, 65_536);
  t.true(events.every(({ type }) => type === 'output'));
});

test('marks passes every byte on once, in order', (t) => {
  holds(
    t,
    fc.property(stream, chunkLengths, (source, lengths) =>
      Buffer.concat(collect(split(source, lengths), marks()).map((event) => event.bytes)).equals(source),
    ),
  );
});
