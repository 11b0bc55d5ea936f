import { type Found, findText } from '../../operators/screen/find-text.js';
import type { Region } from '../../operators/screen/geometry.js';
import { areWithin, clip, overlap, type Strip, trimmed } from '../../operators/screen/strip.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';
import { unwrapped } from './pane-wraps.js';
import { cellsOf, type Place } from './place.js';
import { hasStyle, type StyleQuery } from './style-query.js';
import { styledRuns } from './styled-runs.js';

export interface Narrowing {
  /** Only the runs that have this style are searched. */
  readonly style?: StyleQuery;
  /** Only this part of the screen is searched. */
  readonly region?: Region;
}

/** Where a search looks: a place that another locator has found, or the whole screen, which has no match. */
export type Scope = Pick<Place, 'strips'> & Partial<Place>;

const LOOKS_AROUND = /\(\?<?[=!]/;

export function textsIn(scope: Scope, target: string | RegExp, { style, region }: Narrowing): Found[] {
  const pattern = toGlobalPattern(target);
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
    return find(strips).filter((one) => areWithin(one.strips, inside) && isStyled(one));
  };

  const found = search(scope.strips);
  for (const wrapped of scope.pane ? unwrapped(scope.strips).flatMap(search) : []) {
    if (wrapped.strips.length > 1 && !found.some(({ strips }) => overlap(strips, wrapped.strips))) found.push(wrapped);
  }
  return found;
}
