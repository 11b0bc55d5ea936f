import { type Found, findText } from '../../../operators/screen/find-text.js';
import { clip, overlap, type Strip, trimmed } from '../../../operators/screen/strip.js';
import { toGlobalPattern } from '../../../operators/text/pattern.js';
import { unwrapped } from './pane-wraps.js';
import { cellsOf, liesIn, type Place } from './place.js';
import type { LocatorOptions } from './query.js';
import { hasStyle } from './style-query.js';
import { styledRuns } from './styled-runs.js';

/** Where a search looks: a place that another locator has found, or the whole screen, which has no match. */
export type Scope = Pick<Place, 'strips'> & Partial<Place>;

const WILDCARD = /(?<!\\)(\.|\[\^.*?\])[*+{]/;
const LOOKS_AROUND = /\(\?<?[=!]/;
/** An exact text has no word against it, one space from it, or joined to it as in `a.txt.bak`. */
const WORD = String.raw`[\p{L}\p{M}\p{Nd}_]`;
const GAP = String.raw`(?:[ \u00a0]|[-.,:/@'’]{0,2})`;

export function textsIn(scope: Scope, target: string | RegExp, options: LocatorOptions): Found[] {
  const { style, region } = options;
  const pattern = patternOf(target, options);
  const find = (strips: readonly Strip[]): Found[] =>
    findText(strips, pattern).filter(({ match }) => match.text !== '');
  // In a pane or a run, `^` also matches after the padding.
  const findPadded = (strips: readonly Strip[]): Found[] => {
    const found = find(strips);
    return found.length > 0 || !(scope.match || style) ? found : find(strips.map(trimmed));
  };
  const search = (strips: readonly Strip[]): Found[] => {
    const inside = region ? clip(strips, region) : strips;
    const found = (style ? styledRuns(inside, style, ['\n', '', ' ']) : [inside]).flatMap(findPadded);
    if (found.length > 0 || typeof target === 'string' || !LOOKS_AROUND.test(target.source)) return found;
    // What such a pattern looks at is no part of its match, and so may lie outside.
    const isStyled = (one: Found): boolean => !style || cellsOf(one).every((cell) => hasStyle(cell, style));
    return find(strips).filter((one) => liesIn(one, inside) && isStyled(one));
  };

  const found = search(scope.strips);
  for (const wrapped of scope.pane && isPhrase(target) ? unwrapped(scope.strips).flatMap(search) : []) {
    if (wrapped.strips.length > 1 && !found.some(({ strips }) => overlap(strips, wrapped.strips))) found.push(wrapped);
  }
  return found;
}

/** A wrap is only a guess, and a wildcard would run on into the next entry of a list. */
export function isPhrase(target: string | RegExp): boolean {
  return typeof target === 'string' || !WILDCARD.test(target.source);
}

function patternOf(target: string | RegExp, { exact, ignoreCase }: LocatorOptions): RegExp {
  const { source, flags } = typeof target === 'string' ? asItLooks(target) : toGlobalPattern(target);
  const withCase = ignoreCase === undefined ? flags : flags.replace('i', '') + (ignoreCase ? 'i' : '');
  if (!exact) return new RegExp(source, withCase);
  return new RegExp(`(?<!${WORD}${GAP})(?:${source})(?!${GAP}${WORD})`, `${withCase}u`);
}

/** An accent may be part of its letter or follow it, and a space may be one that does not break. */
function asItLooks(text: string): RegExp {
  const spellings = new Set([text, text.normalize('NFC'), text.normalize('NFD')]);
  const sources = [...spellings].map((one) => toGlobalPattern(one).source.replaceAll(' ', '[ \u00a0]'));
  return new RegExp(sources.join('|'), 'g');
}
