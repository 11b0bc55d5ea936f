import type { Found } from '../../../operators/screen/find-text.js';
import type { Region } from '../../../operators/screen/geometry.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { clip, isEmpty, type Strip, trimmed } from '../../../operators/screen/strip.js';
import { type Pane, panesOf } from './panes.js';
import { liesIn, onRows, type Place, placeOf } from './place.js';
import type { Scope } from './texts.js';

/** A negative number counts from the end. On a screen that is not full, that is where the output ends. */
export function rowAt(index: number, strips: readonly Strip[], { match, pane }: Scope, screen: Screen): Place[] {
  const isFull = match || screen.modes.alternateScreen || index >= 0;
  const rows = isFull ? strips : strips.slice(0, strips.findLastIndex((strip) => !isEmpty(trimmed(strip))) + 1);
  const row = rows.at(index);
  return row ? [placeOf([row], pane)] : [];
}

/** A long line can have many matches, and is worked out only for the first. */
export function rowsOf(matches: readonly Found[], scope: Scope, screen: Screen): Place[] {
  const rows: Place[] = [];
  for (const found of matches) {
    const last = rows.at(-1)?.strips ?? [];
    if (found.strips.length > 0 && (last.length < 2 || !liesIn(found, last))) rows.push(rowOf(found, scope, screen));
  }
  return rows;
}

/** The row that has a match, as far as it is in the match's pane and outside any other pane that has a title. */
function rowOf({ match, strips }: Found, scope: Scope, screen: Screen): Place {
  const onRow = panesOf(screen).filter(({ inside: { y, height } }) => match.y >= y && match.y < y + height);
  const pane = onRow.findLast(({ inside }) => match.x >= inside.x && match.x < rightOf(inside));
  let [left, right] = pane ? widened(pane, onRow) : [0, Infinity];
  for (const { inside } of onRow.filter(({ titles }) => titles.length > 0)) {
    if (inside.x - 1 > match.x) right = Math.min(right, inside.x - 1);
    if (rightOf(inside) < match.x) left = Math.max(left, rightOf(inside) + 1);
  }
  let [top, bottom] = [match.y, match.y + strips.length];
  // A full-screen program wraps from each full row into the next, without meaning one line by that.
  const wraps = (y: number): boolean =>
    !pane && !screen.modes.alternateScreen && scope.strips[y - scope.strips[0].y]?.joint === '';
  while (wraps(top - 1)) top--;
  while (wraps(bottom - 1)) bottom++;
  return placeOf(
    clip(onRows(scope.strips, top, bottom), { x: left, y: top, width: right - left, height: bottom - top }),
    pane,
  );
}

/** Boxes without titles that share their sides are the cells of a table. */
function widened({ inside, titles }: Pane, others: readonly Pane[]): [left: number, right: number] {
  let [left, right] = [inside.x, rightOf(inside)];
  const cells = titles.length > 0 ? [] : others.filter((other) => other.titles.length === 0).map((cell) => cell.inside);
  for (const cell of cells.toSorted((a, b) => a.x - b.x)) if (cell.x === right + 1) right = rightOf(cell);
  for (const cell of cells.toSorted((a, b) => b.x - a.x)) if (rightOf(cell) === left - 1) left = cell.x;
  return [left, right];
}

function rightOf({ x, width }: Region): number {
  return x + width;
}
