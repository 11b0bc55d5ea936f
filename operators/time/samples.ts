import { asyncScheduler, type OperatorFunction, type Subscription } from 'rxjs';
import { stage } from '../stage.js';

/**
 * When to look at a screen that changes. At the start and after each key, `burst` changes are passed on at once, since
 * a program answers a key in a few writes. After that there is one sample in a period, and the last change is not lost.
 *
 * ```
 * source         -c-c-c-c-c-----k-c-c
 * samples(5, 2)  -s-s-s----s------s-s
 * ```
 */
export function samples(periodMs: number, burst: number): OperatorFunction<'change' | 'key', void> {
  return stage((emit, lifetime) => {
    let allowance = burst;
    let isDue = false;
    let period: Subscription | undefined;
    lifetime.add(() => period?.unsubscribe());
    const sample = (): void => {
      isDue = false;
      period ??= asyncScheduler.schedule(() => {
        period = undefined;
        if (isDue) sample();
      }, periodMs);
      emit();
    };
    return {
      push(event) {
        if (event === 'key') allowance = burst;
        else if (allowance > 0) {
          allowance--;
          isDue = false;
          emit();
        } else if (period) isDue = true;
        else sample();
      },
    };
  });
}
