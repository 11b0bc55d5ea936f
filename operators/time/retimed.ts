import type { OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';

export interface Timing {
  readonly speed: number;
  /** The longest that anything is shown, after `speed`. */
  readonly maxPauseMs: number;
  /** The shortest. Of what comes faster, the last is kept. */
  readonly shortestMs: number;
}

/**
 * Gives values that carry their times the times at which a film shows them, from 0. The last of a burst is never lost, so
 * a film does not rest on a screen that was half drawn.
 *
 * ```
 * atMs     0  1000  1001  1002  9000
 * retimed  0  1000        1040  3002     (maxPauseMs 2000, shortestMs 40)
 * ```
 */
export function retimed<T extends { readonly atMs: number; readonly idleLimitMs?: number }>({
  speed,
  maxPauseMs,
  shortestMs,
}: Timing): OperatorFunction<T, T> {
  return stage((emit) => {
    let held: T | undefined;
    let lastAtMs: number | undefined;
    let clockMs = 0;
    let freeAtMs = 0;
    const release = (): void => {
      if (!held) return;
      freeAtMs = held.atMs + shortestMs;
      emit(held);
    };
    return {
      push(value) {
        const pauseMs = Math.max(0, value.atMs - (lastAtMs ?? value.atMs));
        const limitMs = maxPauseMs < Infinity ? maxPauseMs : (value.idleLimitMs ?? Infinity) / speed;
        clockMs += Math.min(pauseMs / speed, limitMs);
        lastAtMs = value.atMs;
        if (held && clockMs > held.atMs) release();
        held = { ...value, atMs: Math.max(clockMs, freeAtMs) };
      },
      end: release,
    };
  });
}
