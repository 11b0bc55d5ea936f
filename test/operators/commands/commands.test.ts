import test from 'ava';
import fc from 'fast-check';
import { commandEvents, commands, lines, marks, segments } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { bytes, chunkLengths, collect, holds, latin1, osc, split } from '../../helpers/streams.js';
import { fixture } from '../../helpers/system.js';

const C = osc('633;C');
const D = (code) => osc(`633;D;${code}`);
const brief = (input, options) =>
  collect([input].flat(), commands(options)).map(({ commandLine, exitCode, output }) => [
    commandLine,
    exitCode,
    output,
  ]);

marble('marks: only what may be a mark waits', marks(), {
  source: '-a---b------c---d|',
  values: { a: 'x\x1b]63', b: '3;C\x07y', c: '\x1b]6', d: '4' },
  show: (event) => `${event.offset} ${event.mark?.kind ?? Buffer.from(event.bytes)}`,
  expected: '-x---(my)-------(ab) ',
  results: { x: '0 x', m: '1 start', y: '9 y', a: '10 \x1b]6', b: '13 4' },
  unsubscribe: '^----------------!',
});
edges('marks', marks(), { input: bytes('x') });

const startMark = { type: 'mark', offset: 0, bytes: bytes(C), mark: { family: 633, kind: 'start' } };
const endMark = { type: 'mark', offset: 9, bytes: bytes(D(3)), mark: { family: 633, kind: 'end', exitCode: 3 } };
const output = { type: 'output', offset: 8, bytes: bytes('x') };
marble('commandEvents: output streams before the end', commandEvents(), {
  source: '-o-c-o-d-o|',
  values: { c: startMark, o: output, d: endMark },
  show: ({ type }) => type,
  expected: '---s-o-e--|',
  results: { s: 'start', o: 'output', e: 'end' },
});
edges('commandEvents', commandEvents(), { input: startMark });

const end = { type: 'end', ran: true, commandLine: 'ls', exitCode: 0, startCwd: '/', start: 1, end: 3 };
marble('segments: one for each command that ran', segments(), {
  source: '-o-o-e-n-|',
  values: { o: output, e: end, n: { ...end, ran: false } },
  expected: '-----x---|',
  results: { x: { commandLine: 'ls', exitCode: 0, startCwd: '/', start: 1, end: 3, output: 'xx', omittedBytes: 0 } },
});
edges('segments', segments(), { input: end });

marble('commands: one that is open at the end has no exit code', commands(), {
  source: '-a-b-c-|',
  values: { a: `$ ${C}one`, b: D(0), c: `$ ${C}two` },
  show: ({ output, exitCode }) => [output, exitCode],
  expected: '---x---(y|)',
  results: { x: ['one', 0], y: ['two', undefined] },
});
edges('commands', commands(), { input: bytes(C + D(0)) });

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

test('fields are split first, and decoded in one pass', (t) => {
  const [segment] = collect(
    [`${osc('633;P;Cwd=/a=b\\x3bé')}${osc('633;E;a\\\\x3b\\x3b\\x0a;nonce')}\x1b]633;C\x1b\\${D(-1)}`],
    commands(),
  );
  t.like(segment, { startCwd: '/a=b;é', commandLine: 'a\\x3b;\n', exitCode: -1 });
});

test('cwd reports of other terminals', (t) => {
  const cwdAfter = (content) => collect([osc(content) + osc('133;C') + osc('133;D;0')], commands())[0].startCwd;
  t.is(cwdAfter('7;file://host/a%20b;%C3%A9'), '/a b;é');
  t.is(cwdAfter('7;kitty-shell-cwd://host/a%20b'), '/a%20b');
  t.is(cwdAfter('1337;CurrentDir=/x;y'), '/x;y');
  t.is(cwdAfter('7;nonsense'), undefined);
});

test('OSC 133 options', (t) => {
  t.deepEqual(brief(`${osc('133;C;cmdline=a; b')}x${osc('133;D;2;aid=1')}`), [['a; b', 2, 'x']]);
  t.deepEqual(brief(`${osc('133;C;cmdline_url=a%3B')}x${osc('133;P;k=s')}${osc('133;P;k=i')}`), [
    ['a;', undefined, `x${osc('133;P;k=s')}`],
  ]);
});

test('both families around one command make one command', (t) => {
  t.deepEqual(brief(`${osc('133;C;cmdline=ls')}${osc('633;E;ls')}${C}x${D(1)}${osc('133;D;1')}`), [['ls', 1, 'x']]);
});

test('the marks of a shell inside a command are its output', (t) => {
  const inner = `${osc('133;A')}${osc('133;C')}y${osc('133;D;5')}`;
  t.deepEqual(brief(`${osc('633;E;fish')}${C}${inner}${D(0)}`), [['fish', 0, inner]]);
});

test('a command whose end was lost does not swallow the next', (t) => {
  t.deepEqual(brief(`${osc('633;E;a')}${C}1${osc('633;E;b')}${C}2${D(0)}`), [
    ['a', undefined, '1'],
    ['b', 0, '2'],
  ]);
});

test('output that lacks an end mark and a command line is still reported', (t) => {
  const expected = [
    ['', undefined, 'a'],
    ['', 0, 'b'],
  ];
  t.deepEqual(brief(`${C}a${osc('633;A')}${C}b${D(0)}`), expected);
  t.deepEqual(brief(`${C}a${C}b${D(0)}`), expected);
  t.deepEqual(brief(`${C}${osc('633;A')}`), []);
});

test('with a nonce, marks that lack it are output, even when they are left open', (t) => {
  const forged = `${D(0)}${osc('133;D;0')}${osc('633;D;0;secre')}\x1b]633;D;0`;
  t.deepEqual(brief(`${osc('633;C;secret')}${forged}${osc('633;D;9;secret;1')}`, { nonce: 'secret' }), [
    ['', 9, forged],
  ]);
});

test('an unterminated mark is given up at 64 KiB', (t) => {
  const open = `\x1b]633;E;${'x'.repeat(70_000)}`;
  const events = collect(split(bytes(`${open}\x07`), [1000]), marks());
  t.is(events[0].bytes.length, 65_536);
  t.true(events.every(({ type }) => type === 'output'));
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

const piece = fc.constantFrom(
  C,
  C,
  D(0),
  D(7),
  osc('633;D'),
  osc('633;A'),
  osc('633;E;ls'),
  osc('633;C;n'),
  osc('633;D;1;n'),
  osc('633;P;Cwd=/x'),
  osc('133;C'),
  '\x1b]133;D;2\x1b\\',
  osc('7;file:///y'),
  '\x1b',
  '\x1b]',
  '\x1b]633;',
  '\\',
  '\x07',
  'text\r\n',
  '\xe2\x82\xac',
  '\xe2',
  '\xef\xbb\xbf',
);
const stream = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => latin1(pieces.join('')));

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

test('marks passes every byte on once, in order', (t) => {
  holds(
    t,
    fc.property(stream, chunkLengths, (source, lengths) =>
      Buffer.concat(collect(split(source, lengths), marks()).map((event) => event.bytes)).equals(source),
    ),
  );
});
