import test from 'ava';
import fc from 'fast-check';
import { CommandText } from '../../../src/shell/command-text.js';

function readerOf(text) {
  const { cursor } = text.cursor();
  return (output = '') => {
    text.push(Buffer.from(output));
    text.read();
    return cursor.take(text.open);
  };
}

for (const [title, ...steps] of [
  [
    'a line that was seen does not come again when it is cleared',
    ['a\r\n', 'a\n'],
    ['b\r\n\x1b[H\x1b[2Jc\r\n', 'b\nc\n'],
  ],
  ['an unfinished line comes again only when it grows or ends', ['a', 'a'], ['', ''], ['b', 'ab'], ['\r\n', 'ab\n']],
  ['a line that is redrawn comes again, even with the same text', ['a\r\nb?', 'a\nb?'], ['\rb?', 'b?']],
  ['a new line like one that was seen is news', ['a\r\n', 'a\n'], ['a\r\n'.repeat(50), 'a\n'.repeat(50)]],
]) {
  test(title, (t) => {
    const take = readerOf(new CommandText(1000));
    for (const [output, expected] of steps) t.is(take(output), expected);
  });
}

test('each cursor gets every line once, whenever it starts and takes, and the whole text is the same', (t) => {
  const step = fc.tuple(fc.constantFrom('a\n', 'é\n', '\n'), fc.constantFrom(1, 5, 40), fc.nat(2));
  const property = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
    const text = new CommandText(1e6);
    const [readers, taken] = [[], ['', '', '']];
    const take = (who) => {
      readers[who] ??= readerOf(text);
      taken[who] += readers[who]();
    };
    for (const [line, times, who] of steps) {
      text.push(Buffer.from(line.replace('\n', '\r\n').repeat(times)));
      take(who);
    }
    text.end();
    [0, 1, 2].forEach(take);
    const whole = steps.map(([line, times]) => line.repeat(times)).join('');
    t.deepEqual([...taken, text.toString()], Array(4).fill(whole));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a cursor that keeps up loses nothing past the limit', (t) => {
  const text = new CommandText(100);
  const take = readerOf(text);
  for (let number = 0; number < 200; number++) t.is(take(`${number}\r\n`), `${number}\n`);
  t.regex(text.toString(), /^0\n1\n.*bytes omitted.*\n199\n$/s);
});
