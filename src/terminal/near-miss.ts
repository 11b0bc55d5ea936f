import type { Screen } from '../../operators/screen/screen.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';
import { cellsOf, describeMatch, hasStyle, matchesOf, type TextQuery } from './text-query.js';

/** Says what comes closest to a query that has no match, if anything does. */
export function nearMiss(query: TextQuery, screen: Screen): string | undefined {
  if (matchesOf(query, screen).length > 0) return undefined;
  const { target, style = {} } = query;
  const all = matchesOf({ ...query, nth: undefined }, screen);
  if (all.length > 0) return `It has ${all.length} ${all.length === 1 ? 'match' : 'matches'}, and nth counts from 0.`;

  const relaxed = (change: Partial<TextQuery>): ReturnType<typeof matchesOf>[number] | undefined =>
    matchesOf({ ...query, nth: undefined, ...change }, screen).at(-1);
  const otherStyle = relaxed({ style: undefined });
  if (otherStyle) {
    const odd = cellsOf(otherStyle, screen).find((cell) => !hasStyle(cell, style)) ?? otherStyle.style;
    return `It differs in style: there is ${describeMatch({ ...otherStyle, style: odd })}.`;
  }
  const elsewhere = relaxed({ style: undefined, region: undefined });
  if (elsewhere) return `It is outside the region: there is ${describeMatch(elsewhere)}.`;
  const pattern = toGlobalPattern(target);
  const otherCase = relaxed({ style: undefined, target: new RegExp(pattern, `${pattern.flags.replace('i', '')}i`) });
  if (otherCase) return `It differs in case: there is ${describeMatch(otherCase)}.`;
  const hasScrolledOff = screen.text({ scrollback: true, joinWrapped: true }).search(pattern) >= 0;
  return hasScrolledOff ? 'It has scrolled off the screen. getByText finds it with { scrollback: true }.' : undefined;
}
