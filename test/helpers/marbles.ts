import test from 'ava';
import { from, map, NEVER, startWith, take, tap } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';

/** Declares a marble test of an operator. Strings in `values` go in as bytes unless `raw`; `show` simplifies what comes out. */
export function marble(
  title,
  operator,
  { source, values = {}, raw = false, expected, results, show = (value) => value, unsubscribe, subscription },
) {
  test(title, (t) => {
    new TestScheduler((actual, wanted) => t.deepEqual(actual, wanted)).run(
      ({ cold, expectObservable, expectSubscriptions }) => {
        const inputs = Object.entries(values).map(([key, value]) => [
          key,
          typeof value === 'string' && !raw ? Buffer.from(value, 'latin1') : value,
        ]);
        const source$ = cold(source, Object.fromEntries(inputs));
        expectObservable(source$.pipe(operator, map(show)), unsubscribe).toBe(expected, results);
        if (subscription) expectSubscriptions(source$.subscriptions).toBe(subscription);
      },
    );
  });
}

/**
 * The tests that every operator gets. `input` makes it emit at once, if `emitsAtOnce`. `atEnd` is what it makes of
 * an empty source, shown by `show`.
 */
export function edges(name, operator, { input, emitsAtOnce = true, atEnd, show }) {
  marble(`${name}: empty`, operator, {
    source: '--|',
    expected: atEnd === undefined ? '--|' : '--(z|)',
    results: { z: atEnd },
    show,
  });
  marble(`${name}: error`, operator, { source: '--#', expected: '--#' });
  marble(`${name}: early unsubscribe`, operator, {
    source: '----a|',
    values: { a: input },
    raw: true,
    expected: '--',
    unsubscribe: '^-!',
    subscription: '^-!',
  });
  if (!emitsAtOnce) return;
  test(`${name}: unsubscribing stops a synchronous source`, (t) => {
    let taken = 0;
    from(new Array(100).fill(input))
      .pipe(
        tap(() => taken++),
        operator,
        take(1),
      )
      .subscribe();
    t.is(taken, 1);
  });
}

/** Tests that `input` starts a timer, and that unsubscribing cancels it. Marbles cannot, as nobody hears what it emits. */
export function cancelsTimer(title, operator, input) {
  test(title, (t) => {
    const scheduler = new TestScheduler(() => {});
    scheduler.run(() => {
      const subscription = NEVER.pipe(startWith(input), operator).subscribe();
      t.is(scheduler.actions.length, 1);
      subscription.unsubscribe();
    });
    // Virtual time moves on only to a timer that fires.
    t.is(scheduler.now(), 0);
  });
}
