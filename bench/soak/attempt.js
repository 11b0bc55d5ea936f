/** For an action whose failure is an answer: it gives `undefined`. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
