import { CR, LF } from '../../bytes.js';

/** Longer lines are drawn at once, since kept as bytes they could take far more memory than their rows. */
const MAX_BYTES_PER_LINE = 512;
/** For lines shorter than this, a loop finds line feeds faster than a native search for each. */
const SHORT_LINE_BYTES = 24;

export interface WholeLines {
  readonly start: number;
  readonly end: number;
  readonly lineFeeds: number;
}

/**
 * The middle of plain output, from after one CR LF to after another, with at least `before` line feeds before it and
 * `after` behind it. Undefined unless it is worth keeping as bytes.
 */
export function wholeLinesOf(bytes: Buffer, before: number, after: number): WholeLines | undefined {
  let first = -1;
  for (let seen = 0; seen < before || bytes[first - 1] !== CR; seen++) {
    first = bytes.indexOf(LF, first + 1);
    if (first < 0) return undefined;
  }
  let last = bytes.length;
  for (let seen = 0; seen <= after || bytes[last - 1] !== CR; seen++) {
    last = bytes.lastIndexOf(LF, last - 1);
    if (last <= first) return undefined;
  }
  const [start, end] = [first + 1, last + 1];
  const lineFeeds = countLineFeeds(bytes, start, end, bytes.length - end < after * SHORT_LINE_BYTES);
  return lineFeeds >= after && end - start <= lineFeeds * MAX_BYTES_PER_LINE ? { start, end, lineFeeds } : undefined;
}

/** The bytes end with one. */
function countLineFeeds(bytes: Buffer, start: number, end: number, areLinesShort: boolean): number {
  let count = 0;
  if (areLinesShort) for (let at = start; at < end; at++) count += bytes[at] === LF ? 1 : 0;
  else for (let at = start; at < end; at = bytes.indexOf(LF, at) + 1) count++;
  return count;
}
