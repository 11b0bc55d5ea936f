import { concat, filter, map, merge, NEVER, type Observable } from 'rxjs';
import type { Screen } from '../../operators/screen/screen.js';
import { settledEnough } from '../../operators/time/settled-enough.js';
import { WaitError } from '../errors.js';
import { whyNotStorable } from '../screen/storable.js';
import { type Steps, timeUntil } from '../screen/waits/steps.js';
import { endedFirst } from '../screen/waits/wait-for-screen.js';
import type { SnapshotSlot } from './snapshot-slot.js';

export interface Taking {
  /** The snapshot of a screen. Undefined while the locator that it is of has no match. */
  textOf(screen: Screen): string | undefined;
  /** The same with all styles, and without the cursor. */
  detailOf(screen: Screen): string | undefined;
  explain(screen: Screen): string | undefined;
  readonly timeoutMs: number;
  readonly quietMs: number;
}

/** What an update takes for a snapshot besides its quiet time, and what a screen gets to settle in after the timeout. */
const OVERHEAD_MS = 100;
const GRACE_MS = 1000;

/**
 * The screen to write, where the runner may write one. A stored snapshot gets the whole time to appear. Once one has
 * proved stale, and where none is stored, a screen will do that has settled and has changed since the last input.
 * The wait goes on past a screen that may not be stored, and fails if the program ends on one.
 */
export function screenToWrite(steps: Steps, slot: SnapshotSlot, taking: Taking): Promise<Screen> {
  const { textOf, timeoutMs, quietMs, explain } = taking;
  const { screen: live, target } = steps;
  live.catchUp();
  const { before, quietMs: quietSoFarMs } = steps.screen.sinceInput;
  const leftMs = timeUntil(Math.min(steps.deadline, slot.deadline ?? Infinity));
  // The test's later snapshots may be stale too, and each then needs the time to settle.
  const ownMs = Math.max(leftMs / 3, leftMs - OVERHEAD_MS - slot.storedAfter * (quietMs + OVERHEAD_MS));
  const patienceMs = Math.min(timeoutMs, ownMs);
  const isTrusted = slot.isStored && !slot.test.hasStale;
  const wanted = `a screen to store, which stays the same for ${quietMs} ms`;

  const looks$ = concat(live.screens$, NEVER).pipe(map((screen) => ({ screen, text: textOf(screen) })));
  const refusalOf = (screen: Screen, text: string): string | undefined =>
    slot.equals(text) ? undefined : whyNotStorable(screen, steps);
  // A blank snapshot of an earlier version would match at once, and so could never be updated.
  const stored$ = looks$.pipe(
    filter(({ screen, text }) => text !== undefined && slot.equals(text) && !whyNotStorable(screen, steps)),
  );
  const settled$ = looks$.pipe(
    map((look) => ({ ...look, isEnough: !isTrusted && hasChanged(before, look.screen, taking) })),
    settledEnough({
      quietMs,
      quietSoFarMs,
      patienceMs,
      isEnough: ({ isEnough }) => isEnough,
      same: (one, other) => one.text === other.text && one.isEnough === other.isEnough,
    }),
    filter(({ screen, text }) => text !== undefined && !refusalOf(screen, text)),
  );
  const final$: Observable<{ screen: Screen }> = target.ended$.pipe(
    map((exit) => {
      const screen = live.look({ partial: true });
      const text = textOf(screen);
      if (text === undefined) throw endedFirst('a match', exit, screen, explain);
      const refusal = refusalOf(screen, text);
      if (refusal) throw new WaitError('EXITED', refusal, screen);
      return { screen };
    }),
  );
  return steps.within(merge(stored$, settled$, final$).pipe(map(({ screen }) => screen)), {
    wanted,
    timeoutMs: Math.ceil(patienceMs) + Math.max(GRACE_MS, quietMs + OVERHEAD_MS),
    explain: (screen) =>
      whyNotStorable(screen, steps) ??
      explain(screen) ??
      'If a part of it never rests, such as a clock, name that in `mask`.',
  });
}

function hasChanged(before: Screen | undefined, now: Screen, { detailOf }: Taking): boolean {
  if (!before) return now.text().trim() !== '';
  const [from, to] = [before.cursor, now.cursor];
  // The terminal's own echo of Enter says nothing about the program.
  const isEcho = to.x === 0 && to.y === from.y + 1;
  return detailOf(before) !== detailOf(now) || (!isEcho && (to.x !== from.x || to.y !== from.y));
}
