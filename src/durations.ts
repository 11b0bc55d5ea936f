/** Node's timers take a longer delay as 1 ms. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Throws a `RangeError` unless the value is a time in milliseconds. `Infinity` is one. */
export function checkDuration(name: string, value: number | undefined): void {
  if (value === undefined || (typeof value === 'number' && value >= 0)) return;
  throw new RangeError(`${name} must be a number of milliseconds, 0 or more, but got ${value}.`);
}

/** Like `setTimeout`, but `undefined` and `Infinity` mean never. Returns the function that cancels it. */
export function after(ms: number | undefined, action: () => void): () => void {
  const timer = ms === undefined || ms > LONGEST_TIMER_MS ? undefined : setTimeout(action, ms);
  return () => clearTimeout(timer);
}
