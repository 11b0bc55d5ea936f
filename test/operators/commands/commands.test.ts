import test from 'ava';
import fc from 'fast-check';
import { commands } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { brief, C, D, stream } from '../../helpers/marked.js';
import { bytes, chunkLengths, collect, holds, osc, split } from '../../helpers/streams.js';
import { fixture } from '../../helpers/system.js';

marble('commands: one that is open at the end has no exit code', commands(), {
  source: '-a-b-c-|',
  values: { a: `$ ${C}one`, b: D(0), c: `$ ${C}two` },
  show: ({ output, exitCode }) => [output, exitCode],
  expected: '---x---(y|)',
  results: { x: ['one', 0], y: ['two', undefined] },
});
edges('commands', commands(), { input: bytes(C + D(0)) });

for (const { name, input, commands: expected } of fixture('streams.json')) {
  test(`recorded: ${name}`, (t) => {
    for (const length of [1, 7, 1e6]) {
      const found = collect(split(bytes(input), [length]), commands());
      t.is(found.length, expected.length);
      for (const [index, { outputIncludes, ...fields }] of expected.entries()) {
        t.like(found[index], fields);
        t.true(found[index].output.includes(outputIncludes));
      }
    }
  });
}

test('with a nonce, marks that lack it are output, even when they are left open', (t) => {
  const forged = `${D(0)}${osc('133;D;0')}${osc('633;D;0;secre')}\x1b]633;D;0`;
  t.deepEqual(brief(`${osc('633;C;secret')}${forged}${osc('633;D;9;secret;1')}`, { nonce: 'secret' }), [
    ['', 9, forged],
  ]);
});

test('past the limit, the two ends are kept, cut between characters', (t) => {
  const [segment] = collect([C, ...split(bytes(`é${'€'.repeat(100)}`), [5]), D(0)], commands({ maxOutputBytes: 20 }));
  t.like(segment, { output: 'é€€€€€', omittedBytes: 285, start: 8, end: 310 });
});

test('bad options and input say what was expected', (t) => {
  t.throws(() => commands({ maxOutputBytes: -1 }), { instanceOf: RangeError, message: /maxOutputBytes.*-1/ });
  t.throws(() => commands({ nonce: 'a;b' }), { instanceOf: RangeError, message: /nonce/ });
  t.throws(() => collect([65], commands()), { instanceOf: TypeError, message: /of\(bytes\)/ });
});

test('splitting the input anywhere changes no segment, and output is exactly the bytes addressed', (t) => {
  const options = fc.record({ nonce: fc.constantFrom(undefined, 'n'), maxOutputBytes: fc.constantFrom(undefined, 12) });
  holds(
    t,
    fc.property(stream, chunkLengths, options, (source, lengths, settings) => {
      const whole = collect([source], commands(settings));
      t.deepEqual(collect(split(source, lengths), commands(settings)), whole);
      for (const { start, end, output, omittedBytes } of whole)
        if (!omittedBytes) t.is(output, source.toString('utf8', start, end));
    }),
    1000,
  );
});
