import type { OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';

/** What the foreground job is blocked on. `listening` is waiting for the terminal among other things. */
export type Activity = 'password' | 'reading' | 'listening' | 'busy' | 'unknown';

export type Need = 'password' | 'fullscreen' | 'input';

/** What one probe saw of a running command. */
export interface Observation {
  readonly activity: Activity;
  readonly isFullscreen: boolean;
  /** How many bytes it has printed. */
  readonly printed: number;
  /** How often it has been given input. */
  readonly writes: number;
  /** Whether keys are still on their way to it. */
  readonly isTyping: boolean;
}

export const PROBE_MS = 30;
/** A full-screen program that is not seen to block is reported when it has been quiet, or busy, for this many probes. */
const QUIET_PROBES = 5;
const BUSY_PROBES = 8;

/**
 * Decides from a series of probes what a command needs. A state counts once it is seen twice in a row.
 *
 * ```
 * source  -busy--reading--reading--
 * needs   -[]----[]-------[input]--
 * ```
 *
 * @example
 * interval(PROBE_MS).pipe(map(observe), needs({ ignoresListening: false }));
 */
export function needs({
  ignoresListening,
}: {
  readonly ignoresListening: boolean;
}): OperatorFunction<Observation, Need[]> {
  return stage((emit) => {
    const judge = new Needs(ignoresListening);
    return { push: (observation) => emit(judge.after(observation)) };
  });
}

class Needs {
  private last: Observation | undefined;
  private quietProbes = 0;
  private fullscreenProbes = 0;

  /** A dev server listens for keys all the time. With `ignoresListening`, that is not a need. */
  constructor(private readonly ignoresListening: boolean) {}

  /** All that hold, in the order of reasons. */
  after(now: Observation): Need[] {
    const { last } = this;
    this.last = now;
    const isUndisturbed = now.writes === last?.writes && !now.isTyping && !last.isTyping;
    this.quietProbes = isUndisturbed && now.printed === last.printed ? this.quietProbes + 1 : 0;
    this.fullscreenProbes = now.isFullscreen && isUndisturbed ? this.fullscreenProbes + 1 : 0;
    const steady = isUndisturbed && now.activity === last.activity ? now.activity : 'busy';

    // The last keys may have told a full-screen program to quit. On its way out, vim listens for another 100 ms.
    const mayBeLeaving = now.isFullscreen && now.writes > 0;
    const isBlocked = steady === 'password' || steady === 'reading';
    const isListening = steady === 'listening' && this.quietProbes >= (mayBeLeaving ? QUIET_PROBES : 1);
    const hasDrawn =
      isBlocked || isListening || this.quietProbes >= QUIET_PROBES || this.fullscreenProbes >= BUSY_PROBES;
    const needs: (Need | false)[] = [
      steady === 'password' && 'password',
      now.isFullscreen && hasDrawn && 'fullscreen',
      (isBlocked || (isListening && !this.ignoresListening)) && 'input',
    ];
    return needs.filter((need) => need !== false);
  }
}
