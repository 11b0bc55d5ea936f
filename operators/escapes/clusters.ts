/**
 * Where one grapheme cluster ends (Unicode Standard Annex 29), and how many columns it takes (Annex 11, and for emoji
 * Technical Standard 51). The widths are those of string-width 8, by which programs lay out their screens.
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

/** The columns that a cluster takes. No cell is wider than two, though a few clusters of Indic scripts would be. */
export function widthOfCluster(cluster: string): Width {
  let width: Width = 0;
  let startsWithJamo = false;
  for (const character of cluster) {
    const codePoint = character.codePointAt(0) as number;
    const facts = factsOf(codePoint);
    if (width === 0) {
      width = (facts & WIDTH) as Width;
      startsWithJamo = isJamo(codePoint);
      if (width === 2) return 2;
    } else if (facts & WIDENS || (startsWithJamo && facts & WIDTH)) return 2;
  }
  return width === 1 && isEmojiSequence(cluster) ? 2 : width;
}

const WIDTH = 0b11;
const ALONE = 0b100;
/** It takes room of its own after the base of its cluster: a spacing mark, or a halfwidth sound mark. */
const WIDENS = 0b1000;
const KNOWN = 0b1_0000;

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
const WIDENING = /[\p{Mc}\uff00-\uffef]/u;

function lookUp(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  const width = INVISIBLE.test(character) ? 0 : eastAsianWidth(codePoint);
  // Marks join the letter before, prefixes the letter after, and jamo and halves of flags their own kind.
  const alone = countGraphemes(`a${character}${character}a`) === 4;
  return KNOWN | width | (alone ? ALONE : 0) | (WIDENING.test(character) ? WIDENS : 0);
}

function isJamo(codePoint: number): boolean {
  return (codePoint >= 0x1100 && codePoint <= 0x11ff) || (codePoint >= 0xd7b0 && codePoint <= 0xd7fb);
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
