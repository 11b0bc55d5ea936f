import { setTimeout as sleep } from 'node:timers/promises';
import { from, map, merge, Subject } from 'rxjs';
import type { Screen } from '../../operators/screen/screen.js';
import { type Beat, paced } from '../../operators/time/paced.js';
import type { TimedFrame } from '../pictures/animations/film.js';
import { stepsOf } from '../screen/waits/steps.js';
import type { Terminal } from '../terminal/terminal.js';
import { expectation } from './expectations.js';
import { atPlace, type Context, perform } from './perform.js';
import type { Footage } from './reel.js';
import type { Action, Place, Tape } from './tape.js';

/** What a tape has shown, without secrets. */
export interface Take extends Footage {
  /** The screen after each action that was not hidden. */
  readonly pages: Screen[];
  readonly screenshots: { path: string; at: Place; screen: Screen }[];
}

/** How long a program gets to answer the last keys before the screen is taken. One that is still busy is shown so. */
const ANSWER_MS = 300;

/** Performs a tape at its own pace. */
export async function shoot(
  terminal: Terminal,
  { actions, settings }: Tape,
  { wantsPages, onAction }: { wantsPages: boolean; onAction(action: Action): void },
): Promise<Take> {
  const { secrets, target, screen } = stepsOf(terminal);
  const frames: TimedFrame[] = [];
  const pages: Screen[] = [];
  const screenshots: Take['screenshots'] = [];
  const context: Context = {};
  const looks = new Subject<Screen>();
  const viewOf = (live: Screen): Screen => live.scrolledBack(context.rowsBack);
  let [answerBy, endMs] = [0, 0];

  const look = async (): Promise<Screen> => {
    while (performance.now() < answerBy && target.isBusy?.()) await sleep(5);
    screen.catchUp();
    looks.next(terminal.screen);
    return viewOf(terminal.screen);
  };
  const act = async (action: Action): Promise<void> => {
    if (action.type === 'expect' || action.type === 'expect-exit')
      await atPlace(action.at, () => expectation(terminal, action));
    else if (action.type === 'screenshot') screenshots.push({ ...action, screen: await look() });
    else if (action.type === 'hide' || action.type === 'show') await look();
    else await perform(terminal, action, context);
    if (action.type === 'scroll') await look();
    if (['type', 'press', 'paste', 'click', 'resize'].includes(action.type)) answerBy = performance.now() + ANSWER_MS;
  };

  function* beats(): Generator<Beat> {
    let isHidden = actions[0]?.type === 'hide';
    const beat = (kind: Beat['kind'], pauseMs: number, work: () => unknown): Beat => ({
      kind,
      pauseMs,
      isHidden,
      work: async () => work(),
    });
    for (const action of actions) {
      yield beat('sleep', action.type === 'sleep' ? action.ms : 0, () => onAction(action));
      const isWait = action.type !== 'snapshot' && 'timeoutMs' in action;
      for (const key of action.type === 'sleep' ? [] : keysOf(action, (text) => secrets.findKnown(text)))
        yield beat(isWait ? 'wait' : 'key', 'pauseMs' in key ? key.pauseMs : 0, () => act(key));
      if (action.type === 'hide' || action.type === 'show') isHidden = action.type === 'hide';
      if (wantsPages && !isHidden) yield beat('sleep', 0, async () => pages.push(await look()));
    }
    yield beat('sleep', 0, look);
  }

  // Of the frames within one tick of the frame rate, only the last can be seen.
  const tickOf = (atMs: number): number => Math.floor((atMs * settings.framerate) / 1000 / settings.playbackSpeed);
  await from(beats())
    .pipe(paced(merge(terminal.frames$, looks).pipe(map(viewOf))))
    .forEach(({ atMs, view }) => {
      endMs = atMs;
      const last = frames.at(-1);
      if (last && tickOf(last.atMs) === tickOf(atMs)) frames[frames.length - 1] = { atMs: last.atMs, screen: view };
      else frames.push({ atMs, screen: view });
    });

  // Only by now is it known which of the typed lines are secret.
  const kept = <Shot extends { screen: Screen }>(shot: Shot): Shot => ({
    ...shot,
    screen: secrets.forKeeping(shot.screen),
  });
  return {
    endMs,
    frames: frames.map(kept),
    pages: pages.map((page) => secrets.forKeeping(page)),
    screenshots: screenshots.map(kept),
  };
}

/** Splits an action at its pauses. A secret stays whole, since its first few characters alone would not be masked. */
function keysOf(action: Action, findSecrets: (text: string) => Set<number>): Action[] {
  if (action.type === 'press') return Array(action.count).fill({ ...action, count: 1 });
  if (action.type === 'scroll') return Array(Math.abs(action.rows)).fill({ ...action, rows: Math.sign(action.rows) });
  if (action.type !== 'type' || action.pauseMs === 0) return [action];
  const secret = findSecrets(action.text);
  const keys: (typeof action)[] = [];
  for (const { 0: key, index } of action.text.matchAll(/.\p{M}*/gsu)) {
    const last = secret.has(index) && secret.has(index - 1) ? keys.pop() : undefined;
    keys.push({ ...action, text: (last?.text ?? '') + key, pauseMs: (last?.pauseMs ?? 0) + action.pauseMs });
  }
  return keys;
}
