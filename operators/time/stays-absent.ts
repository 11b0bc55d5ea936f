import { distinctUntilChanged, EMPTY, filter, map, type OperatorFunction, pipe, switchMap, tap } from 'rxjs';
import { deadline } from './deadline.js';

/**
 * What one look has found. `unknown` is no evidence either way, as before a program has drawn. `doubtful` is an absence
 * that more often means something else, as on a screen that has just been cleared.
 */
export type Sighting = 'present' | 'unknown' | 'doubtful' | 'absent';

/** How long each kind of absence must last. */
export const MOMENT_MS: Partial<Record<Sighting, number>> = { absent: 100, doubtful: 400 };

/**
 * Emits once something has stayed away for a moment. It may be the host that was held up, so `catchUp` is called just
 * before, and can still make the source tell otherwise.
 *
 * ```
 * source       -u-p-a-p-a-a------
 * staysAbsent  -------------x----
 * ```
 *
 * @example
 * screens$.pipe(map((screen) => (screen.find('Error') ? 'present' : 'absent')), staysAbsent());
 */
export function staysAbsent(catchUp?: () => void): OperatorFunction<Sighting, void> {
  return pipe(
    distinctUntilChanged(),
    switchMap((sighting) => (sighting in MOMENT_MS ? deadline(MOMENT_MS[sighting]) : EMPTY)),
    tap((step) => step === 'catch-up' && catchUp?.()),
    filter((step) => step === 'expired'),
    map(() => undefined),
  );
}
