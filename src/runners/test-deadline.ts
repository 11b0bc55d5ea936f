/** What vitest's task tells of a test's time. */
export interface TimedTask {
  readonly timeout?: number;
  readonly result?: { readonly startTime?: number; readonly retryCount?: number; readonly repeatCount?: number };
}

/** The time that a failed wait has to reach the runner, on a busy machine. */
const MARGIN_MS = 500;

/** When a test's waits must end, by `performance.now()`, for it to fail by itself before the runner's time runs out. */
export function deadlineOf({ timeout = 0, result }: TimedTask, elapsedMs = elapsedOf(result)): number {
  if (elapsedMs >= timeout) return Infinity;
  return performance.now() - elapsedMs + timeout - Math.min(MARGIN_MS, timeout / 5);
}

/** vitest's start time is that of the first try, and includes the hooks, so it says nothing about a later try. */
function elapsedOf(result: TimedTask['result']): number {
  return result?.startTime && !result.retryCount && !result.repeatCount ? Date.now() - result.startTime : Infinity;
}
