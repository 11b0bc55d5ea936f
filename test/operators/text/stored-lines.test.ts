import test from 'ava';
import fc from 'fast-check';
import { StoredLines } from '../../../operators/text/stored-lines.js';

const all = (lines) => Array.from({ length: lines.length }, (_, index) => lines.at(index));

test('the lines are those of the whole text, whenever it is read', (t) => {
  const piece = fc.tuple(fc.constantFrom('é\n', '\n', 'ab', '😀x\n'), fc.constantFrom(1, 255, 256, 600));
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 5 }), (pieces) => {
    const stored = new StoredLines(1e6);
    let whole = '';
    for (const [text, times] of pieces) {
      stored.append(text.repeat(times));
      whole += text.repeat(times);
      t.is(all(stored.view('open')).join('\n'), `${whole}open`);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('past the limit, the index follows the tail', (t) => {
  const stored = new StoredLines(8000);
  for (let number = 1; number <= 5000; number++) {
    stored.append(`${number}\n`);
    if (number % 500 === 0) t.is(all(stored.view('')).at(-300), `${number - 299}`);
  }
  t.regex(all(stored.view('')).join('\n'), /^1\n2\n.*bytes omitted.*\n5000$/s);
});
