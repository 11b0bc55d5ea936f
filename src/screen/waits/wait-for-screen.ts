import { filter, firstValueFrom, fromEvent, map, merge, mergeMap, NEVER, type Observable, of } from 'rxjs';
import type { PtyExit } from '../../../drivers/pty/pty-process.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { checkDuration } from '../../../operators/time/check-duration.js';
import { deadline } from '../../../operators/time/deadline.js';
import { WaitError } from '../../errors.js';
import type { ScreenView } from '../live-screen.js';

export interface ScreenWaitOptions {
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export const WAIT_OPTIONS = ['timeoutMs', 'signal'] as const;

export interface Grace {
  /** Asked when the time is up: how much longer it may take to confirm what has been seen in time. */
  graceMs?(): number | undefined;
}

export type Explain = (screen: Screen) => string | undefined;

/** The first result of `read` that is truthy. Fails as soon as the program has exited without one. */
export function readScreens<T>(
  screen: ScreenView,
  ended$: Observable<PtyExit | undefined>,
  wanted: string,
  read: (screen: Screen) => T,
  explain?: Explain,
): Observable<NonNullable<T>> {
  const atExit = (exit: PtyExit | undefined): NonNullable<T> => {
    const last = screen.look({ partial: true });
    const result = read(last);
    if (result) return result;
    throw endedFirst(wanted, exit, last, explain);
  };
  const live$ = screen.screens$.pipe(
    map(read),
    filter((result): result is NonNullable<T> => Boolean(result)),
  );
  return merge(live$, ended$.pipe(map(atExit)));
}

export function endedFirst(wanted: string, exit: PtyExit | undefined, last: Screen, explain?: Explain): WaitError {
  const ending = exit ? `the program ${describeExit(exit)}` : 'the shell was closed';
  return failure('EXITED', `Waited for ${wanted}, but ${ending}.`, last, explain);
}

/** The first value of `source`, or a `WaitError` that says what was wanted and shows the last screen. */
export async function within<T>(
  source: Observable<T>,
  screen: ScreenView,
  wanted: string,
  { timeoutMs, signal, explain, graceMs }: ScreenWaitOptions & Grace & { readonly explain?: Explain },
): Promise<T> {
  checkDuration('timeoutMs', timeoutMs);
  const fail = (code: WaitError['code'], message: string): never => {
    // Looking gives a frame, which may be the one that was wanted.
    screen.catchUp();
    throw failure(code, message, screen.look({ partial: false }), explain);
  };
  const after = (ms: number | undefined): Observable<unknown> =>
    deadline(ms).pipe(filter((step) => step === 'expired'));
  const timeout$ = after(timeoutMs).pipe(
    mergeMap(() => (graceMs?.() ? after(graceMs()) : of(0))),
    map(() => fail('TIMEOUT', `Timed out after ${timeoutMs} ms waiting for ${wanted}.`)),
  );
  const abort$: Observable<unknown> = signal?.aborted ? of(0) : signal ? fromEvent(signal, 'abort') : NEVER;
  const aborted$ = abort$.pipe(map(() => fail('ABORTED', `The wait for ${wanted} was aborted.`)));
  return firstValueFrom(merge(source, timeout$, aborted$));
}

export function describe(target: string | RegExp): string {
  return typeof target === 'string' ? `the text ${JSON.stringify(target)}` : `the pattern ${target}`;
}

export function describeExit({ signal, exitCode }: PtyExit): string {
  return signal ? `was killed by ${signal}` : `exited with code ${exitCode}`;
}

function failure(code: WaitError['code'], message: string, screen: Screen, explain?: Explain): WaitError {
  return new WaitError(code, [message, explain?.(screen)].filter(Boolean).join('\n'), screen);
}
