import {
  asyncScheduler,
  defer,
  distinctUntilChanged,
  type MonoTypeOperatorFunction,
  map,
  NEVER,
  switchMap,
  timer,
} from 'rxjs';

export interface Patience<T> {
  readonly quietMs: number;
  /** How long the first value has been there already. */
  readonly quietSoFarMs: number;
  /** After this long, any value that has settled will do. */
  readonly patienceMs: number;
  /** Whether a value will do before that. */
  isEnough(value: T): boolean;
  same(previous: T, next: T): boolean;
}

/**
 * Each value that has stayed for `quietMs`. One that is not enough is held until patience runs out, and the time that it
 * has been quiet by then counts.
 *
 * ```
 * source         -a------B-----     -a------------
 * settledEnough  -----------B--     ----------a---     (B is enough, and patience ends at 10)
 * ```
 */
export function settledEnough<T>({
  quietMs,
  quietSoFarMs,
  patienceMs,
  isEnough,
  same,
}: Patience<T>): MonoTypeOperatorFunction<T> {
  return (source) =>
    defer(() => {
      const patientUntil = asyncScheduler.now() + patienceMs;
      return source.pipe(
        distinctUntilChanged(same),
        switchMap((value, index) => {
          const quietLeftMs = index === 0 ? quietMs - quietSoFarMs : quietMs;
          const patienceLeftMs = isEnough(value) ? 0 : patientUntil - asyncScheduler.now();
          const delayMs = Math.max(0, quietLeftMs, patienceLeftMs);
          return (delayMs === Infinity ? NEVER : timer(delayMs)).pipe(map(() => value));
        }),
      );
    });
}
