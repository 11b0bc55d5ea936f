import {
  asyncScheduler,
  concat,
  concatMap,
  defer,
  EMPTY,
  from,
  ignoreElements,
  Observable,
  type ObservableInput,
  type OperatorFunction,
  timer,
} from 'rxjs';

/** One step of a script, and the time that the script gives to what follows it. */
export interface Beat {
  /** Only the work of a `wait` takes time in the film. A `sleep` is never cut short. */
  readonly kind: 'key' | 'sleep' | 'wait';
  readonly pauseMs: number;
  readonly isHidden: boolean;
  work(): ObservableInput<unknown>;
}

/**
 * Does the beats in turn, and gives each view its time in the film. That clock moves only by the beats' own pauses, so
 * it stands still while a key is held up. The first view after a key has the key's time. A later view with the same
 * time replaces the earlier one, and the last one marks the film's end. Keys make up for lost time by pausing less.
 *
 * ```
 * keys, with pauses of 4  a---~~~~~b-c--|    (b is held up)
 * views                   -A--------B-C
 * the film's time         -0--------4-8-12
 * ```
 */
export function paced<View>(views$: Observable<View>): OperatorFunction<Beat, { atMs: number; view: View }> {
  return (beats$) =>
    new Observable((subscriber) => {
      let latest: { view: View } | undefined;
      let shown: typeof latest;
      let [filmMs, lateMs] = [0, 0];
      let isHidden = true;
      let running: { since: number; limitMs: number; awaitsEcho: boolean } | undefined;
      const elapsed = (): number => (running ? Math.min(asyncScheduler.now() - running.since, running.limitMs) : 0);
      const show = (atMs: number): void => {
        shown = latest;
        if (shown) subscriber.next({ atMs, ...shown });
      };
      const see = (view: View): void => {
        latest = { view };
        if (!isHidden) show(filmMs + (running?.awaitsEcho ? 0 : elapsed()));
        if (running) running.awaitsEcho = false;
      };

      const play = (beat: Beat): Observable<never> => {
        const startedAt = asyncScheduler.now();
        if (isHidden && !beat.isHidden) show(filmMs);
        isHidden = beat.isHidden;
        if (beat.kind === 'wait') running = { since: startedAt, limitMs: Infinity, awaitsEcho: false };
        const pause$ = defer(() => {
          if (beat.kind === 'wait') return EMPTY;
          running = { since: asyncScheduler.now(), limitMs: beat.pauseMs, awaitsEcho: beat.kind === 'key' };
          const savedMs = beat.kind === 'key' ? Math.min(lateMs + running.since - startedAt, beat.pauseMs / 2) : 0;
          return beat.pauseMs > 0 ? timer(beat.pauseMs - savedMs) : EMPTY;
        });
        const end$ = defer(() => {
          const lengthMs = beat.kind === 'wait' ? elapsed() : beat.pauseMs;
          lateMs = Math.max(0, lateMs + asyncScheduler.now() - startedAt - lengthMs);
          if (!isHidden) filmMs += lengthMs;
          running = undefined;
          return EMPTY;
        });
        return concat(from(beat.work()), pause$, end$).pipe(ignoreElements());
      };

      subscriber.add(views$.subscribe({ next: see, error: (error) => subscriber.error(error) }));
      const last$ = defer(() => (shown ? [{ atMs: filmMs, ...shown }] : []));
      return concat(beats$.pipe(concatMap(play)), last$).subscribe(subscriber);
    });
}
