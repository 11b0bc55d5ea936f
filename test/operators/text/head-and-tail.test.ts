import test from 'ava';
import fc from 'fast-check';
import { headAndTail } from 'ptyrx';
import { from } from 'rxjs';
import { edges, marble } from '../../helpers/marbles.js';
import { collect, holds } from '../../helpers/streams.js';

const numbers = Array.from({ length: 100 }, (_, index) => `line ${index}\n`).join('');
marble('headAndTail: emits once, and says what it left out', headAndTail(104), {
  source: '-a-b-|',
  values: { a: numbers.slice(0, 300), b: numbers.slice(300) },
  raw: true,
  expected: '-----(x|)',
  results: {
    x: {
      text: 'line 0\nline 1\n[760 characters, 96 lines omitted]\nline 98\nline 99\n',
      omittedCharacters: 760,
      omittedLines: 96,
    },
  },
});
edges('headAndTail', headAndTail(100), { input: 'a', emitsAtOnce: false, atEnd: '', show: ({ text }) => text });

test('headAndTail: keeps within any budget, and accounts for every character', (t) => {
  const parts = fc.array(fc.constantFrom('ab', '\n', '😀', 'x'.repeat(90)), { maxLength: 80, size: 'max' });
  holds(
    t,
    fc.property(parts, fc.integer({ min: 64, max: 300 }), (pieces, budget) => {
      const whole = pieces.join('');
      const [{ text, omittedCharacters }] = collect([null], () => from(pieces), headAndTail(budget));
      if (whole.length <= budget) return text === whole;
      const [head, tail] = text.split(/\[\d+ characters, \d+ lines omitted\]\n/);
      const headLength = whole.length - omittedCharacters - tail.length;
      return (
        text.length <= budget &&
        text.isWellFormed() &&
        whole.endsWith(tail) &&
        head.startsWith(whole.slice(0, headLength)) &&
        head.length - headLength <= 1
      );
    }),
  );
  t.throws(() => headAndTail(10), { instanceOf: RangeError });
});

const excerptOf = (text, budget) => collect([null], () => from([text]), headAndTail(budget))[0].text;

test('headAndTail: a text that just fits the smallest budget is whole', (t) => {
  t.is(excerptOf('x'.repeat(64), 64), 'x'.repeat(64));
});

test('headAndTail: cuts within a line rather than lose most of an end', (t) => {
  t.is(excerptOf(`a\n${'x'.repeat(100)}\nz`, 84), 'a\nxxxxxxxx\n[84 characters, 0 lines omitted]\nxxxxxxxx\nz');
});
