/** Throws a `RangeError` unless the value is a time in milliseconds. `Infinity` is one. */
export function checkDuration(name: string, value: number | undefined): void {
  if (value === undefined || (typeof value === 'number' && value >= 0)) return;
  throw new RangeError(`${name} must be a number of milliseconds, 0 or more, but got ${value}.`);
}
