import { concat, map, type OperatorFunction, of, pipe, startWith, switchMap, takeWhile } from 'rxjs';
import { deadline } from '../time/deadline.js';

/** `catch-up` asks to read what has come, since the time for an answer is about to run out. */
export type AnsweredStep = 'send' | 'catch-up' | 'lost';

/**
 * Paces what is sent to a shell that may no longer be there: one piece at once, and the next after each answer. The
 * source has the answers. Unsubscribe when all has been sent and answered.
 *
 * ```
 * source         ------a-----a----------------
 * answeredSteps  send--send--send- 5s -(lost|)
 * ```
 *
 * @example
 * answers$.pipe(answeredSteps(5000), takeUntil(started$)).subscribe(carryOut);
 */
export function answeredSteps(patienceMs: number): OperatorFunction<unknown, AnsweredStep> {
  const timing$ = deadline(patienceMs).pipe(map((step): AnsweredStep => (step === 'expired' ? 'lost' : step)));
  return pipe(
    startWith(undefined),
    switchMap(() => concat(of<AnsweredStep>('send'), timing$)),
    takeWhile((step) => step !== 'lost', true),
  );
}
