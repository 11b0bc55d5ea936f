/** For an action whose failure is an answer: it gives `undefined`. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
