import type { Screen } from '../../../operators/screen/screen.js';
import { areWithin, type Strip, trimmed } from '../../../operators/screen/strip.js';
import { unwrapped } from './pane-wraps.js';
import { panesOf } from './panes.js';
import { placeOfPane, stripsOf } from './place.js';
import { isQuery, type Query } from './query.js';
import { resolve } from './resolve.js';
import { isPhrase, textsIn } from './texts.js';

/** Shorter rows are taken for a list, and not for wrapped text. */
const NARROWEST_WRAP = 20;

/** Why a query that has no match on this screen may still not be absent. */
export function doubtOf(query: Query, screen: Screen): string | undefined {
  if (readsScrollback(query) && screen.isScrollbackFull)
    return 'The scrollback is full and drops its oldest rows, which may have had it. Give a larger `scrollback` at the start.';
  return isOnlyWrapped(query, screen) ? 'It is there, but the program has wrapped it over several rows.' : undefined;
}

function readsScrollback({ options, parent, target }: Query): boolean {
  return options.scrollback || [parent, target].some((one) => isQuery(one) && readsScrollback(one));
}

function isOnlyWrapped(query: Query, screen: Screen): boolean {
  const { method, target, options, parent } = query;
  if (method !== 'getByText' || !isPhrase(target) || options.nth !== undefined) return false;
  if (resolve(query, screen)?.length) return false;
  const scopes = parent ? (resolve(parent, screen) ?? []) : [{ strips: stripsOf(screen, options.scrollback, false) }];
  const panes = panesOf(screen).map((pane) => placeOfPane(pane, screen, false));
  return [...scopes, ...panes.filter((pane) => scopes.some(({ strips }) => areWithin(pane.strips, strips)))]
    .flatMap(({ strips }) => unwrapped(narrowed(strips)))
    .some((strips) => textsIn({ strips }, target, options).some((found) => found.strips.length > 1));
}

/** A program may wrap at a width of its own, which its longest row tells. */
function narrowed(strips: readonly Strip[]): Strip[] {
  const margin = strips.reduce((end, strip) => Math.max(end, trimmed(strip).end), NARROWEST_WRAP);
  return strips.map((strip) => ({ ...strip, end: Math.min(strip.end, margin) }));
}
