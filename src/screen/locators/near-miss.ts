import type { Screen } from '../../../operators/screen/screen.js';
import { toGlobalPattern } from '../../../operators/text/pattern.js';
import { listPanes } from './pane-title.js';
import { panesOf } from './panes.js';
import { cellsOf, describeMatch, type Place } from './place.js';
import { describeQuery, isQuery, type LocatorOptions, type Query } from './query.js';
import { isBrokenPane, resolve } from './resolve.js';
import { hasStyle } from './style-query.js';

/** Says why a query has no match, or what comes closest to one, if anything does. */
export function nearMiss(query: Query, screen: Screen): string | undefined {
  const places = resolve(query, screen);
  if (places?.length) return undefined;
  const { parent, options, target } = query;
  const missing = [parent, target].find((one): one is Query => isQuery(one) && !resolve(one, screen)?.length);
  if (missing) return [`${describeQuery(missing)} is missing.`, nearMiss(missing, screen)].filter(Boolean).join(' ');
  if (query.method === 'getPane' && isBrokenPane(query.target, screen))
    return `Its title is in a line that is no whole box. ${listPanes(panesOf(screen))}`;
  if (!places) return `Its region is outside ${parent ? describeQuery(parent) : 'the screen'}.`;

  const all = resolve({ ...query, options: { ...options, nth: undefined } }, screen) ?? [];
  if (all.length > 0) return `It has ${all.length} ${all.length === 1 ? 'match' : 'matches'}, and nth counts from 0.`;
  if (query.method === 'getPane') return listPanes(panesOf(screen));
  if (query.method === 'getRowAt') return 'There are not so many rows. They count from 0, or from -1 at the end.';
  if (query.method === 'getBorder') return 'The pane fills the screen, and has no border.';
  if (query.method === 'getByStyle' || isQuery(query.target)) return undefined;
  return nearestText(query.target, options, parent, screen);
}

function nearestText(
  target: string | RegExp,
  { exact, ignoreCase, style = {}, region, scrollback }: LocatorOptions,
  parent: Query | undefined,
  screen: Screen,
): string | undefined {
  const plain = { method: 'getByText', target, options: { exact, ignoreCase, region, scrollback }, parent } as const;
  const relaxed = (change: Partial<Extract<Query, { method: 'getByText' | 'getPane' }>>): Place | undefined =>
    resolve({ ...plain, ...change }, screen)?.at(-1);
  const otherStyle = relaxed({});
  if (otherStyle) {
    const odd = cellsOf(otherStyle).find((cell) => !hasStyle(cell, style)) ?? otherStyle.match.style;
    return `It differs in style: there is ${describeMatch({ ...otherStyle.match, style: odd })}.`;
  }
  if (resolve(plain, screen, true)?.length)
    return 'It is concealed. getByText finds it with { style: { hidden: true } }.';
  const elsewhere = relaxed({ options: { exact, ignoreCase, scrollback }, parent: undefined });
  if (elsewhere)
    return `It is outside ${parent ? describeQuery(parent) : 'the region'}: there is ${describeMatch(elsewhere.match)}.`;
  const longer = exact && relaxed({ options: { ...plain.options, exact: false } });
  if (longer) return `It is not exact: there is ${describeMatch(longer.match)}, as a part of a longer text.`;
  const pattern = toGlobalPattern(target);
  const otherCase = relaxed({ options: { ...plain.options, ignoreCase: true } });
  if (otherCase) return `It differs in case: there is ${describeMatch(otherCase.match)}.`;
  const hasScrolledOff = screen.text({ scrollback: true, joinWrapped: true }).search(pattern) >= 0;
  return hasScrolledOff ? 'It has scrolled off the screen. getByText finds it with { scrollback: true }.' : undefined;
}
