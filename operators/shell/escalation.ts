import { interval, map, type OperatorFunction, startWith, switchMap, takeWhile } from 'rxjs';

export type StopSignal = 'SIGINT' | 'SIGTERM' | 'SIGKILL';

export type EscalationStep =
  /** Without `repeat`, it is only for a job that has not had this signal. */
  | { readonly type: 'signal'; readonly signal: StopSignal; readonly repeat: boolean }
  /** Nothing has worked, so the shell must go. */
  | { readonly type: 'abandon' };

export const ABANDON_MS = 4500;
const TICK_MS = 25;
/** A signal that is sent this soon after the start can fall between a fork and its exec, and be lost. */
const YOUNG_COMMAND_MS = 100;
const SIGNAL_AT_MS: Partial<Record<number, StopSignal>> = {
  0: 'SIGINT',
  1000: 'SIGINT',
  2000: 'SIGTERM',
  3000: 'SIGKILL',
  3500: 'SIGKILL',
};

/**
 * Tries ever harder to end a command, from the moment that the source gives its age, and at last abandons the shell.
 * A second SIGINT makes many programs skip their clean-up, so between the steps only a job that has not had one gets
 * it (`i`). Unsubscribe when the command has ended.
 *
 * ```
 * source      -(age)|
 * escalation  -I-i-i- 1s I-i-i- 2s T-i-i- 3s K-i-K-i- 4.5s (abandon|)
 * ```
 *
 * @example
 * of({ ageMs: 5000 }).pipe(escalation(), takeUntil(ended$)).subscribe(carryOut);
 */
export function escalation(): OperatorFunction<{ readonly ageMs: number }, EscalationStep> {
  return switchMap(({ ageMs }) =>
    // Ticks are counted, and the clock is not read: a host that was held up must not take several steps at once.
    interval(TICK_MS).pipe(
      map((tick) => (tick + 1) * TICK_MS),
      startWith(0),
      map((atMs) => stepAt(atMs, ageMs < YOUNG_COMMAND_MS)),
      takeWhile((step) => step.type !== 'abandon', true),
    ),
  );
}

function stepAt(ms: number, isYoung: boolean): EscalationStep {
  if (ms === ABANDON_MS) return { type: 'abandon' };
  const signal = isYoung && ms === YOUNG_COMMAND_MS ? 'SIGINT' : SIGNAL_AT_MS[ms];
  return { type: 'signal', signal: signal ?? 'SIGINT', repeat: signal !== undefined };
}
