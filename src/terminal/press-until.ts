import { ignoreElements, map, merge, mergeMap } from 'rxjs';
import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Screen } from '../../operators/screen/screen.js';
import { keyTurns, type Marks } from '../../operators/time/key-turns.js';
import { keyNamed } from '../screen/input/keys.js';
import type { Locator } from '../screen/locators/locator.js';
import type { Acting, Steps } from '../screen/waits/steps.js';
import { readScreens, type ScreenWaitOptions } from '../screen/waits/wait-for-screen.js';

/** Long enough to see a clock tick. */
const WATCH_MS = 1100;

export async function pressUntil(
  steps: Steps,
  { send }: Acting,
  name: string,
  goal: Locator,
  options: ScreenWaitOptions,
): Promise<TextMatch> {
  const { screen, target } = steps;
  const encode = keyNamed(name);
  const wanted = `${goal}, by pressing ${name}`;
  const find = (frame: Screen): TextMatch | undefined => goal.matchesOn(frame).at(0);
  let [presses, pressedAt, isOver] = [0, 0, false];
  // A key is held until the program waits for one, and by then it may have drawn the goal.
  const key: typeof encode = (modes) => (isOver || find(screen.look({ partial: true })) ? '' : encode(modes));
  const explain = (last: Screen): string => {
    const ago = Math.round(steps.now - pressedAt);
    const cause = ago > WATCH_MS / 2 ? ' That had no effect, as at the end of a list.' : '';
    const count = `${name} was pressed ${presses === 1 ? 'once' : `${presses} times`}, last ${ago} ms ago.${cause}`;
    return [presses > 0 ? count : 'No key was pressed, since the screen was blank or had not come to rest.']
      .concat(goal.explainOn(last) ?? [])
      .join('\n');
  };
  const pressing$ = screen.screens$.pipe(
    map(marksOf),
    keyTurns(Math.min(WATCH_MS, (options.timeoutMs ?? target.timeoutMs ?? Infinity) / 4)),
    mergeMap(() => {
      [presses, pressedAt] = [presses + 1, steps.now];
      return send([Object.assign(key, { standsAlone: true })]);
    }),
    ignoreElements(),
  );
  try {
    const found$ = readScreens(screen, target.ended$, wanted, find, explain);
    return await steps.within(merge(found$, pressing$), { ...options, wanted, explain });
  } finally {
    isOver = true;
  }
}

/** The cursor, and each word with its styles, by where it starts: a clock is one mark, whichever digit changes. */
function marksOf(screen: Screen): Marks {
  const marks = new Map<string, string>();
  for (let y = 0; y < screen.rows; y++) {
    let place: string | undefined;
    for (const [x, cell] of screen.cellsOfRow(y).entries()) {
      place = cell.text === ' ' ? undefined : (place ?? `${x},${y}`);
      if (place) marks.set(place, (marks.get(place) ?? '') + JSON.stringify(Object.values(cell)));
    }
  }
  if (marks.size > 0 && screen.cursor.visible) marks.set(`cursor ${screen.cursor.x},${screen.cursor.y}`, '');
  return marks;
}
