/** Node's timers take a longer delay as 1 ms. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Like `setTimeout`, but `undefined` and `Infinity` mean never. Returns the function that cancels it. */
export function after(ms: number | undefined, action: () => void): () => void {
  const timer = ms === undefined || ms > LONGEST_TIMER_MS ? undefined : setTimeout(action, ms);
  return () => clearTimeout(timer);
}
