import test from 'ava';
import { commandEvents } from 'ptyrx';
import { edges, marble } from '../../helpers/marbles.js';
import { brief, C, D } from '../../helpers/marked.js';
import { bytes, osc } from '../../helpers/streams.js';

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

test('a command line serves one command only', (t) => {
  t.deepEqual(brief(`${osc('633;E;ls')}${C}a${D(0)}${C}b${D(1)}`), [
    ['ls', 0, 'a'],
    ['', 1, 'b'],
  ]);
});

test('the first report of a command line stands', (t) => {
  const [first, second] = [osc('633;E;first'), osc('133;C;cmdline=second')];
  t.deepEqual(brief(`${first}${second}${osc('133;D;0')}`), [['first', 0, '']]);
  t.deepEqual(brief(`${first}${C}${second}${D(0)}`), [['first', 0, '']]);
});

test('a command line shows that a command ran, even without output or an exit code', (t) => {
  t.deepEqual(brief(`${osc('633;E;true')}${C}${osc('633;D')}`), [['true', undefined, '']]);
});
