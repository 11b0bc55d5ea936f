/** A copy that finds every match, and leaves the `lastIndex` of the caller's pattern alone. */
export function toGlobalPattern(target: string | RegExp): RegExp {
  if (typeof target === 'string') return new RegExp(target.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'g');
  if (target instanceof RegExp) return new RegExp(target, `${target.flags.replace(/[gy]/g, '')}g`);
  throw new TypeError(`Expected a string or a RegExp to look for, but got ${String(target)}.`);
}
