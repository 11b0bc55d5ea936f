import type { Screen } from '../../../operators/screen/screen.js';
import { areWithin, clip, type Strip } from '../../../operators/screen/strip.js';
import { hasTitle, panesTitled } from './pane-title.js';
import { type Pane, panesOf, textsInLines } from './panes.js';
import { type Place, placeOf, placeOfPane, stripsOf } from './place.js';
import { isQuery, type Query } from './query.js';
import { rowOf } from './rows.js';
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

  const found = scopes.map((scope) => placesIn(scope, query, screen, isRevealed));
  if (found.includes(undefined)) return undefined;
  const byStart = new Map(found.flatMap((places) => places ?? []).map((place) => [keyOf(place), place]));
  const places = [...byStart.values()].sort((a, b) => startOf(a).y - startOf(b).y || startOf(a).x - startOf(b).x);
  return places.filter((place) => options.nth === undefined || place === places.at(options.nth));
}

function panesIn({ strips, match, pane: own }: Scope, screen: Screen): Pane[] {
  const all = screen.strips();
  return panesOf(screen).filter((pane) => pane !== own && (!match || areWithin(clip(all, frameOf(pane)), strips)));
}

function placesIn(scope: Scope, query: Query, screen: Screen, reveals: boolean): Place[] | undefined {
  const { region } = query.options;
  const inRegion = (strips: readonly Strip[]): readonly Strip[] => (region ? clip(strips, region) : strips);
  switch (query.method) {
    case 'getByText':
      return textsIn(scope, query.target, query.options);
    case 'getByStyle':
      return styledRuns(inRegion(scope.strips), query.target, ['']).map((run) => placeOf(essenceOf(run, query.target)));
    case 'getRow': {
      const found = isQuery(query.target)
        ? resolve(query.target, screen, reveals)?.filter(({ strips }) => areWithin(strips, inRegion(scope.strips)))
        : textsIn(scope, query.target, query.options);
      return found?.filter(({ strips }) => strips.length > 0).map((one) => rowOf(one, scope, screen));
    }
    case 'getPane': {
      const isInRegion = (pane: Pane): boolean => areWithin(clip(screen.strips(), pane.inside), inRegion(scope.strips));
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

function frameOf({ inside: { x, y, width, height } }: Pane): Pane['inside'] {
  return { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
}

function startOf({ strips, match }: Place): { x: number; y: number } {
  return strips.length > 0 ? { x: strips[0].start, y: strips[0].y } : match;
}

/** Two matches can be in one row, and the places that a chain looks in can overlap. */
function keyOf(place: Place): string {
  const { x, y } = startOf(place);
  return `${x},${y}`;
}
