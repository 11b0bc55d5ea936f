import { debounceTime, distinctUntilChanged, type MonoTypeOperatorFunction, pipe } from 'rxjs';
import { checkDuration } from './check-duration.js';

/**
 * A value once nothing else has come for `quietMs`, and the last one at the end. A repeat is not something else.
 *
 * ```
 * source   -a-b-b------c|
 * settled  -------b-----(c|)
 * ```
 *
 * @example
 * fromPty('top').pipe(screen(), settled(200));
 */
export function settled<T>(quietMs = 100, same?: (previous: T, next: T) => boolean): MonoTypeOperatorFunction<T> {
  checkDuration('quietMs', quietMs);
  return pipe(distinctUntilChanged(same), debounceTime(quietMs));
}
