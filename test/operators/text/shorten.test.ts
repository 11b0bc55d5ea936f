import test from 'ava';
import fc from 'fast-check';
import { foldRepeats, shorten } from 'ptyrx';
import { from } from 'rxjs';
import { looksLikeError } from '../../../operators/text/error-lines.js';
import { edges, marble } from '../../helpers/marbles.js';
import { holds } from '../../helpers/streams.js';

marble('foldRepeats: a run is given once, with its number and count', foldRepeats(7), {
  source: 'ab-cd|',
  raw: true,
  values: { a: 'x\nx', b: '\n', c: 'y\n', d: 'y' },
  expected: '---x-(yz|)',
  results: {
    x: { text: 'x\n', line: 7, count: 2 },
    y: { text: 'y\n', line: 9, count: 1 },
    z: { text: 'y', line: 10, count: 1 },
  },
});
edges('foldRepeats', foldRepeats(), { input: 'a\nb\n' });

const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => `line ${first + at}\n`).join('');
const check = (title, values, text) =>
  marble(`shorten: ${title}`, shorten(200, { firstLine: 11 }), {
    source: 'abc|',
    raw: true,
    values,
    show: (excerpt) => excerpt.text,
    expected: '---(x|)',
    results: { x: text },
  });
check('a text that fits stays exact', { a: 'a\n'.repeat(99), b: 'b', c: 'c' }, `${'a\n'.repeat(99)}bc`);
check(
  'repeats are folded',
  { a: 'a\n', b: 'b\n'.repeat(500), c: 'c' },
  'a\nb\n[500 times in a row: lines 12 to 511]\nc',
);
check(
  'the gap has its range',
  { a: numbers(11, 50), b: '', c: numbers(51, 99) },
  `${numbers(11, 13)}[664 characters, 83 lines omitted: lines 14 to 96]\n${numbers(97, 99)}`,
);
check(
  'and its errors',
  { a: numbers(11, 50), b: 'error: x\n', c: numbers(52, 99) },
  `${numbers(11, 12)}[681 characters, 85 lines omitted: lines 13 to 97. Some look like errors:]\n51: error: x\n[end of the gap]\n${numbers(98, 99)}`,
);
edges('shorten', shorten(200), { input: 'a', emitsAtOnce: false, atEnd: '', show: ({ text }) => text });

test('shorten: any text fits in any chunking, and each number is true', (t) => {
  const line = fc.oneof(
    fc.constantFrom('\n', 'same\n', 'a: error: "x"\n', '😀'.repeat(300)),
    fc.nat().map((n) => `${n}\n`),
  );
  const lines = fc.array(fc.tuple(line, fc.constantFrom(1, 1, 1, 2, 40)), { maxLength: 150, size: 'max' });
  const measure = (text) => JSON.stringify(text).length - 2;
  const run = (chunks, budget) => {
    let found;
    from(chunks)
      .pipe(shorten(budget, { measure }))
      .subscribe((excerpt) => {
        found = excerpt;
      });
    return found;
  };
  holds(
    t,
    fc.property(lines, fc.integer({ min: 150, max: 1500 }), (runs, budget) => {
      const chunks = runs.map(([text, count]) => text.repeat(count));
      const whole = chunks.join('');
      const { text, omittedCharacters } = run([whole], budget);
      const isTrue = ([, number, shown]) => whole.split('\n')[number - 1].startsWith(shown.replace(/…$/, ''));
      return (
        measure(text) <= budget &&
        text.isWellFormed() &&
        text === run(chunks, budget).text &&
        (text === whole) === measure(whole) <= budget &&
        (omittedCharacters === 0) === (text === whole) &&
        [...text.matchAll(/^(\d+): (.*)/gm)].every(isTrue)
      );
    }),
    300,
  );
});

test('an error is told from a name that only has the word', (t) => {
  const errors = [
    'a.c:7:1: error: x',
    'a.ts(1,2): error TS2322: x',
    'error[E0308]: x',
    'fatal: x',
    'E   assert 1 == 2',
    'a.py::t FAILED [ 5%]',
    ' FAIL  a.js > b',
    'TypeError: x',
    'make: *** [a] Error 1',
    "thread 'a' panicked at b",
  ];
  const others = [
    'gcc -Werror -c error.c',
    'a.py::test_error PASSED',
    ' ✓ throws a TypeError: x',
    '0 errors',
    'a.c:1: warning: error: x',
    'class ParseError extends Error {',
  ];
  t.deepEqual([...errors, ...others].filter(looksLikeError), errors);
});

test('a structured log is judged by its level', (t) => {
  const lines = [
    'level=error msg=down',
    '{"level":"fatal"}',
    'level=info path=/error',
    '{"level":"info","error":null}',
  ];
  t.deepEqual(lines.map(looksLikeError), [true, true, false, false]);
});
