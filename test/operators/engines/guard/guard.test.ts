import test from 'ava';
import { guard } from 'ptyrx';
import { edges, marble } from '../../../helpers/marbles.js';
import { bytes, collect, drawn, latin1 } from '../../../helpers/streams.js';

const show = (message) => (message.bytes ? `${message.type} ${Buffer.from(message.bytes)}` : message.type);
marble('guard: only whole sequences and characters come out', guard(), {
  source: '-a-b----c-d|',
  values: { a: 'a\x1b[99', b: '99C\x07', c: '\xe2\x82', d: '\xac' },
  show,
  expected: '-x-(by)---z|',
  results: { x: 'draw a', b: 'bell', y: 'draw \x1b[80C', z: 'draw €' },
});
marble('guard: fast-forward holds plain output until someone looks, but never a query', guard({ skipBeyond: 0 }), {
  source: '-a-f-----a-q----a|',
  values: { a: 'a', f: { type: 'frame' }, q: '\x1b[6n' },
  show,
  expected: '---(xf)----(xq)--(x|)',
  results: { x: 'draw a', f: 'frame', q: 'query \x1b[6n' },
});
edges('guard', guard(), { input: bytes('a') });

for (const [name, input, expected] of [
  ['a long SGR is folded', `\x1b[${'1;3;'.repeat(20)}38;2;1;2;3m`, '\x1b[1;3m\x1b[38;2;1;2;3m'],
  ['an underline colour is dropped', '\x1b[58;5;1;4m', '\x1b[4m'],
  ['a colour that is cut short is dropped', '\x1b[1;38;2;5m', '\x1b[1m'],
  ['counts are clamped', '\x1b[2147483646L\x1b[99999999999;999H', '\x1b[24L\x1b[24;80H'],
  ['a repeat is expanded', '\x1b[5ba\x1b[2b', 'aaa'],
  ['a repeat is bounded', 'a\x1b[99999b', 'a'.repeat(2049)],
  ['a control inside a sequence goes first', '\x1b[1\r2C', '\r\x1b[12C'],
  ['a cancelled sequence is dropped', '\x1b[1\x18a\x1b]0;t\x1ab', 'ab'],
  ['malformed sequences are dropped', '\x1b[1?hx\x1b[ 1qy\x1b[1  q', 'xy'],
  ['SUB ends a sequence before its final byte', '\x1b[1\x1aC', 'C'],
  ['G2 and G3 can be shifted in', '\x1b*0\x1b+A\x1bnq#\x1boq#', '─#q£'],
  ['the synonyms of left and up are respelled', '\x1b[2j\x1b[3k', '\x1b[2D\x1b[3A'],
  ['margins in one column are none', '\x1b[?69h\x1b[5;5s', '\x1b[?69h\x1b[s'],
  ['double-width lines are dropped', '\x1b#6\x1b#3a', 'a'],
  ['a mark without a base is dropped', '\u0301\r\u200d', '\r'],
  ['C1 controls are dropped', 'a\u0085\u009b1mb', 'a1mb'],
  [
    'invalid UTF-8 is replaced as a decoder would',
    latin1('\xc0\x80\xed\xa0\x80\xf4\x90\xe2\x82a\xe0\x9f'),
    latin1('\xc0\x80\xed\xa0\x80\xf4\x90\xe2\x82a\xe0\x9f').toString(),
  ],
  ['margins must have room between them', '\x1b[?69h\x1b[90s\x1b[2;5s', '\x1b[?69h\x1b[s\x1b[2;5s'],
]) {
  test(`guard: ${name}`, (t) => t.is(drawn(input), expected));
}

test('guard: a cell takes five marks', (t) => {
  const messages = collect([`a${'\u0301'.repeat(100)}`], guard());
  t.is(messages.filter(({ type }) => type === 'combine').length, 5);
});

test('guard: a title is capped at 4,096 bytes', (t) => {
  const [{ modes }] = collect([`\x1b]2;${'t'.repeat(1e6)}\x07`], guard());
  t.is(modes.title, 't'.repeat(4094));
});
