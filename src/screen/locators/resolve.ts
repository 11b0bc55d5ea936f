import type { Screen } from '../../../operators/screen/screen.js';
import { areWithin, clip } from '../../../operators/screen/strip.js';
import { paneAround } from './pane-around.js';
import { hasTitle, panesTitled } from './pane-title.js';
import { frameOf, type Pane, panesOf, textsInLines } from './panes.js';
import { borderOf, liesIn, onRows, type Place, placeOf, placeOfPane, stripsOf } from './place.js';
import { isQuery, type Query } from './query.js';
import { rowAt, rowsOf } from './rows.js';
import { checkReported } from './style-query.js';
import { essenceOf, styledRuns } from './styled-runs.js';
import { type Scope, textsIn } from './texts.js';

/**
 * What a query finds, in reading order. Undefined if there is nowhere to look, because the pane, row or region that it
 * looks in is missing: then it is neither present nor absent. Concealed text is blank, unless it is asked for.
 */
export function resolve(query: Query, screen: Screen, reveals = false): Place[] | undefined {
  const { options, parent } = query;
  const style = query.method === 'getByStyle' ? query.target : options.style;
  if (style) checkReported(style, screen);
  const isRevealed = reveals || style?.hidden === true;
  const outer: Scope[] | undefined = parent
    ? resolve(parent, screen, isRevealed)
    : [{ strips: stripsOf(screen, options.scrollback, isRevealed) }];
  const scopes = outer?.filter(({ strips }) => !options.region || clip(strips, options.region).length > 0);
  if (!scopes?.length) return undefined;

  const given = isQuery(query.target) ? resolve(query.target, screen, isRevealed) : [];
  if (!given) return undefined;
  const anchors = given.map((place) => ({ y: startOf(place).y, place }));
  const found = scopes.map((scope) => placesIn(scope, query, screen, isRevealed, anchors));
  if (found.includes(undefined)) return undefined;
  const byStart = new Map(found.flatMap((places) => places ?? []).map((place) => [keyOf(place), place]));
  const places = [...byStart.values()].sort((a, b) => startOf(a).y - startOf(b).y || startOf(a).x - startOf(b).x);
  return places.filter((place) => options.nth === undefined || place === places.at(options.nth));
}

function panesIn({ strips, match, pane: own }: Scope, screen: Screen): Pane[] {
  const all = screen.strips();
  return panesOf(screen).filter((pane) => pane !== own && (!match || areWithin(clip(all, frameOf(pane)), strips)));
}

/** `anchors` are the matches of a target that is a locator. */
function placesIn(
  scope: Scope,
  query: Query,
  screen: Screen,
  reveals: boolean,
  anchors: readonly { y: number; place: Place }[],
): Place[] | undefined {
  const { region } = query.options;
  const inside = region ? clip(scope.strips, region) : scope.strips;
  const matchesOf = (target: string | RegExp | Query, within = scope): Place[] => {
    if (!isQuery(target)) return textsIn(within, target, query.options);
    const near = inside.length > 0 ? onRows(anchors, inside[0].y, inside[inside.length - 1].y + 1) : [];
    return near.map(({ place }) => place);
  };
  const isInside = (place: Place): boolean => place.strips.length > 0 && liesIn(place, inside);
  switch (query.method) {
    case 'getByText':
      return textsIn(scope, query.target, query.options);
    case 'getByStyle':
      return styledRuns(inside, query.target, ['']).map((run) => placeOf(essenceOf(run, query.target)));
    case 'getRow':
      return rowsOf(matchesOf(query.target).filter(isInside), scope, screen);
    case 'getRowAt':
      return rowAt(query.target, inside, scope, screen);
    case 'getBorder':
      return borderOf(scope.pane as Pane, screen, reveals);
    case 'getPaneThatHas': {
      // A dialog wraps its text, which only a search within the dialog finds.
      const boxes = panesIn(scope, screen).map((pane) => placeOfPane(pane, screen, reveals));
      const found = [scope, ...boxes].flatMap((within) => matchesOf(query.target, within));
      const shown = found.filter((one) => one.match.y >= 0 && isInside(one));
      return shown.map((one) => placeOfPane(paneAround(one, screen), screen, reveals));
    }
    case 'getPane': {
      const isInRegion = (pane: Pane): boolean => areWithin(clip(screen.strips(), pane.inside), inside);
      const panes = panesTitled(panesIn(scope, screen).filter(isInRegion), query.target);
      if (isBrokenPane(query.target, screen)) return undefined;
      return panes.map((pane) => placeOfPane(pane, screen, reveals));
    }
  }
}

/** Its title is in a line that is no whole box, as when it is half drawn or partly covered. That is not to be gone. */
export function isBrokenPane(title: string | RegExp, screen: Screen): boolean {
  const panes = panesTitled(panesOf(screen), title);
  if (panes.some(({ titles, subtitles }) => [...titles, ...subtitles].some((text) => text === title))) return false;
  const inLines = screen.strips().flatMap(({ row }) => textsInLines(row));
  return inLines.some((text) => text === title || (panes.length === 0 && hasTitle(text, title)));
}

function startOf({ strips, match }: Place): { x: number; y: number } {
  return strips.length > 0 ? { x: strips[0].start, y: strips[0].y } : match;
}

/** Two matches can be in one row, and the places that a chain looks in can overlap. */
function keyOf(place: Place): string {
  const { x, y } = startOf(place);
  return `${x},${y}`;
}
