import { asyncScheduler, type OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';

export type SightingInput<Seen> =
  | { readonly type: 'sighting'; readonly seen: Seen }
  /** Asks what holds now. `inputAgeMs` is `Infinity` if the command has had no input. */
  | { readonly type: 'look'; readonly inputAgeMs: number };

/** A watcher reports several times a second, and every two under a heavy load. */
const SILENCE_MS = 5000;

/**
 * Says at each look which of a far watcher's sightings holds. One that was made before our last input arrived counts for
 * nothing. The first to come after a round trip may have been begun before, so it is the second that counts. Until then
 * the answer is `stale`, and once the watcher has been silent for long it is `blind`.
 *
 * ```
 * source          -a--look--(input)--b--look--c--look- 5s -look
 * freshSightings  ----a-----------------stale----c---- 5s -blind
 * ```
 *
 * @example
 * merge(sightings$, looks$).pipe(freshSightings(roundTripMs));
 */
export function freshSightings<Seen>(
  roundTripMs: number,
): OperatorFunction<SightingInput<Seen>, Seen | 'stale' | 'blind'> {
  return stage((emit) => {
    let latest: Seen | 'stale' = 'stale';
    let latestAt = asyncScheduler.now();
    let previousAt = latestAt;
    return {
      push(input: SightingInput<Seen>): void {
        const now = asyncScheduler.now();
        if (input.type === 'sighting') [latest, latestAt, previousAt] = [input.seen, now, latestAt];
        else if (now - latestAt > SILENCE_MS) emit('blind');
        else emit(previousAt > now - input.inputAgeMs + roundTripMs ? latest : 'stale');
      },
    };
  });
}
