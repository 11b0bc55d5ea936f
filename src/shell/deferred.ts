export interface Deferred<T> {
  readonly promise: Promise<T>;
  readonly isPending: boolean;
  resolve(value: T): void;
  reject(error: unknown): void;
}

/** A promise that is settled from outside. Its rejection is no crash if nobody awaits it. */
export function deferred<T>(): Deferred<T> {
  const made = { isPending: true } as { -readonly [Key in keyof Deferred<T>]: Deferred<T>[Key] };
  made.promise = new Promise<T>((resolve, reject) => {
    const settling =
      <Value>(settle: (value: Value) => void) =>
      (value: Value): void => {
        made.isPending = false;
        settle(value);
      };
    made.resolve = settling(resolve);
    made.reject = settling(reject);
  });
  made.promise.catch(() => {});
  return made;
}
