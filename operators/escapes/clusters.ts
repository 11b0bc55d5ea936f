/**
 * Where one grapheme cluster ends (Unicode Standard Annex 29), and how many columns it takes (Annex 11, and for emoji
 * Technical Standard 51). An emoji takes two. Any other cluster takes the sum of its code points, as with the C
 * library's `wcswidth`, by which editors place their cursor.
 */
import { eastAsianWidth } from 'get-east-asian-width';
import { countGraphemes } from 'unicode-segmenter/grapheme';

type Width = 0 | 1 | 2;

/** The columns that a cluster of this one code point takes. */
export function widthOfCodePoint(codePoint: number): Width {
  return (factsOf(codePoint) & WIDTH) as Width;
}

/**
 * Whether there is always a boundary between this code point and another that stands alone, so that a run of them
 * needs no segmenting. One that stands alone may still join one that does not, as an emoji does after a joiner.
 */
export function standsAlone(codePoint: number): boolean {
  return (factsOf(codePoint) & ALONE) !== 0;
}

/** Whether the code point continues the cluster, rather than starting the next. */
export function joins(cluster: string, codePoint: number): boolean {
  return cluster !== '' && countGraphemes(cluster + String.fromCodePoint(codePoint)) === 1;
}

/** Whether a cell has room for one more code point of its cluster. An Indic cluster can need several cells. */
export function fitsInCell(cluster: string, codePoint: number): boolean {
  return sumOfWidths(cluster) + widthOfCodePoint(codePoint) <= 2 || STARTS_AS_EMOJI.test(cluster);
}

/** The columns that a cluster takes in one cell, so no more than two. */
export function widthOfCluster(cluster: string): Width {
  const width = Math.min(sumOfWidths(cluster), 2) as Width;
  return width === 1 && isEmojiSequence(cluster) ? 2 : width;
}

function sumOfWidths(cluster: string): number {
  let sum = 0;
  for (const character of cluster) sum += widthOfCodePoint(character.codePointAt(0) as number);
  return sum;
}

const WIDTH = 0b11;
const ALONE = 0b100;
const KNOWN = 0b1000;

/** A byte for each code point, filled in as they are met. The system provides only the pages that are touched. */
let known: Uint8Array | undefined;

function factsOf(codePoint: number): number {
  known ??= new Uint8Array(0x11_0000);
  let facts = known[codePoint] as number;
  if (facts === 0) {
    facts = lookUp(codePoint);
    known[codePoint] = facts;
  }
  return facts;
}

const INVISIBLE = /[\p{Mn}\p{Me}\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/u;
/** The vowels and final consonants of Hangul are drawn within the syllable that they end. */
const TRAILING_JAMO = /[\u1160-\u11ff\ud7b0-\ud7fb]/;
/** These format characters are drawn: the soft hyphen, and the signs that stand before a number. */
const DRAWN_FORMAT = /[\xad\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u{110bd}\u{110cd}]/u;
const STARTS_AS_EMOJI = /^\p{Extended_Pictographic}/u;

function lookUp(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  const isInvisible = INVISIBLE.test(character) && !DRAWN_FORMAT.test(character);
  const width = isInvisible || TRAILING_JAMO.test(character) ? 0 : eastAsianWidth(codePoint);
  // Marks join the letter before, prefixes the letter after, and jamo and halves of flags their own kind.
  const alone = countGraphemes(`a${character}${character}a`) === 4;
  return KNOWN | width | (alone ? ALONE : 0);
}

/** The forms that make an emoji of a narrow character. Forms, since Node's list of emoji may be older than a program's. */
const EMOJI_FORMS = [
  /^\p{Regional_Indicator}{2}$/u,
  /^[0-9#*]\ufe0f?\u20e3$/u,
  /^(?=\p{Emoji})\p{Extended_Pictographic}\ufe0f$/u,
  /^\p{Emoji_Modifier_Base}\p{Emoji_Modifier}$/u,
  /\p{Extended_Pictographic}\P{Extended_Pictographic}*\u200d\p{Extended_Pictographic}/u,
];

function isEmojiSequence(cluster: string): boolean {
  return cluster.length > 1 && EMOJI_FORMS.some((form) => form.test(cluster));
}
