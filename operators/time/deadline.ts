import { concat, map, NEVER, type Observable, timer } from 'rxjs';

/** Node's timers take a longer delay as 1 ms. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type DeadlineStep = 'catch-up' | 'expired';

/**
 * A time limit in two steps. It may be the host that was held up, so whoever listens gets a moment to read what has
 * come, and to unsubscribe if that settles the matter. `undefined` and `Infinity` mean never.
 *
 * ```
 * deadline(5)  -----c(e|)
 * ```
 */
export function deadline(ms: number | undefined): Observable<DeadlineStep> {
  if (ms === undefined || ms > LONGEST_TIMER_MS) return NEVER;
  return concat(timer(ms).pipe(map(() => 'catch-up' as const)), timer(1).pipe(map(() => 'expired' as const)));
}
