import { ignoreElements, Observable, type OperatorFunction, Subject, type Subscription, tap } from 'rxjs';

/** A state machine that takes values one at a time. */
export interface Stage<In> {
  push(value: In): void;
  /** Called when the source completes, before the completion is passed on. */
  end?(): void;
}

/**
 * Makes an operator of a state machine, which is created for each subscription. A throw goes to the error channel,
 * unsubscribing stops even a synchronous source, and a value that is fed back during `emit` waits its turn.
 * Add whatever must be freed to `lifetime` as soon as it is allocated. A timer of the machine's own can `feed` it.
 *
 * @example
 * const doubled = stage<number, number>((emit) => ({ push: (value) => emit(value * 2) }));
 */
export function stage<In, Out>(
  create: (emit: (value: Out) => void, lifetime: Subscription, feed: (value: In) => void) => Stage<In>,
): OperatorFunction<In, Out> {
  return (source) =>
    new Observable<Out>((subscriber) => {
      const fed = new Subject<In>();
      const machine = create(
        (value) => subscriber.next(value),
        subscriber,
        (value) => fed.next(value),
      );
      const fedBack: In[] = [];
      let busy = false;
      const next = (value: In): void => {
        if (busy) {
          fedBack.push(value);
          return;
        }
        busy = true;
        machine.push(value);
        while (fedBack.length > 0 && !subscriber.closed) machine.push(fedBack.shift() as In);
        busy = false;
      };
      subscriber.add(fed.pipe(tap(next)).subscribe({ error: (error) => subscriber.error(error) }));
      return source.pipe(tap({ next, complete: () => machine.end?.() }), ignoreElements()).subscribe(subscriber);
    });
}
