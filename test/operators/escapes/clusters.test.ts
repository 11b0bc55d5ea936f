import test from 'ava';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { joins, standsAlone, widthOfCluster, widthOfCodePoint } from '../../../operators/escapes/clusters.js';
import { holds } from '../../helpers/streams.js';
import { EMOJI } from '../../helpers/unicode.js';

function segment(text) {
  const clusters = [];
  for (const character of text) {
    if (joins(clusters.at(-1) ?? '', character.codePointAt(0))) clusters[clusters.length - 1] += character;
    else clusters.push(character);
  }
  return clusters;
}

const codePoints = fc.oneof(fc.integer({ min: 0x20, max: 0x33ff }), fc.integer({ min: 0xfe00, max: 0x1faff }));

/** string-width and the C library differ on format characters and jamo. */
const isAgreed = (code) => !/[\p{Cf}\u1160-\u11ff]/u.test(String.fromCodePoint(code));

test('a code point is as wide as string-width says', (t) => {
  holds(
    t,
    fc.property(
      codePoints.filter(isAgreed),
      (code) => widthOfCodePoint(code) === stringWidth(String.fromCodePoint(code)),
    ),
    3000,
  );
});

test('code points that stand alone never join', (t) => {
  const alone = codePoints.filter(standsAlone);
  holds(
    t,
    fc.property(alone, alone, (first, second) => !joins(String.fromCodePoint(first), second)),
    3000,
  );
  t.deepEqual([0x301, 0x200d, 0x93e, 0x600, 0x1f1e6, 0x1100, 0x1161, 0x11a8].filter(standsAlone), []);
  t.true([...'aé日한क😀'].every((character) => standsAlone(character.codePointAt(0))));
});

test('every emoji is one cluster of two columns', (t) => {
  t.is(EMOJI.length, 3944);
  t.deepEqual(
    EMOJI.filter((emoji) => segment(emoji).length !== 1 || widthOfCluster(emoji) !== 2),
    [],
  );
});

test('a variation selector widens only what has an emoji form', (t) => {
  t.deepEqual(['⚠', '⚠\ufe0e', '⚠\ufe0f', 'a\ufe0f', '1\ufe0f', '★\ufe0f'].map(widthOfCluster), [1, 1, 2, 1, 1, 1]);
});

test('a cluster that is no emoji is as wide as the C library says', (t) => {
  t.deepEqual(
    ['ทำ', 'ที่', 'स्ते', 'कि', '\xad', '\u0600١', '\u1112\u1161\u11ab'].map(widthOfCluster),
    [2, 1, 2, 2, 1, 2, 2],
  );
});
