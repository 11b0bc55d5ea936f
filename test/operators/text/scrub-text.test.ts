import { inspect } from 'node:util';
import test from 'ava';
import { MASK, textScrubber } from '../../../operators/text/scrub-text.js';

const SECRET = String.raw`Ze'b"r\a\\n9 (ä/😀).*-correct horse$`;
const scrub = textScrubber(SECRET);

test('a secret is masked however backslashes escape it', (t) => {
  const escaped = (special) => SECRET.replace(special, '\\$&');
  for (const form of [SECRET, escaped(/'/g), escaped(/[\\"]/g), escaped(/\W/gu), inspect(SECRET).slice(1, -1)])
    t.is(scrub(`a ${form} b ${form}`), `a ${MASK} b ${MASK}`, form);
});

test('a secret is masked wherever it wraps, in a text, a string or a diff', (t) => {
  const characters = [...SECRET];
  for (let at = 1; at < characters.length; at++) {
    const [row, next] = [characters.slice(0, at).join('').trimEnd(), characters.slice(at).join('')];
    for (const wrap of ['\n', '\\n', '\n+ ', '\n- ', '\n  '])
      t.is(scrub(`<${row}${wrap}${next}>`), `<${MASK}>`, JSON.stringify(row + wrap));
  }
});

test('a start of a secret is masked where it is long, or where the rest was cut off', (t) => {
  const scrubToken = textScrubber('correct-horse-battery-staple');
  t.is(scrubToken("expected 'correct-h…' to be"), `expected '${MASK}…' to be`);
  t.is(scrubToken('correct-horse-batt|'), `${MASK}|`);
  t.is(scrubToken('a correct answer'), 'a correct answer');
});

test('a secret is found after a false start', (t) => {
  t.is(textScrubber('aaaab')('aaaaab'), `a${MASK}`);
});
