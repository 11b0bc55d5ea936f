import { firstValueFrom, from, fromEvent, map, of, race } from 'rxjs';

/** Rejects with the signal's reason as soon as there is one, even if `work` never settles. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const aborted$ = (signal.aborted ? of(new Event('abort')) : fromEvent(signal, 'abort')).pipe(
    map((): never => {
      throw signal.reason;
    }),
  );
  return firstValueFrom(race(from(work), aborted$));
}
