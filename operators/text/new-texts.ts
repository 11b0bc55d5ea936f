import { contentOf } from './secret-pieces.js';

/** Frames, spinners, bars and gaps between columns part the phrases of a row. */
const BETWEEN_PHRASES = /\s{2,}|[\p{So}\p{Co}\p{Cc}•…·"`]|(?<!\S)[-|/\\*.oO]+(?!\S)|\.{2,}\S*/u;
/**
 * A word with a digit may be a time, a size, a version or an id. Only a small number, or a count such as `1/3`, is
 * taken to be the same in the next run, and not if a unit follows or a date or process is named beside it.
 */
const UNSTEADY = new RegExp(
  [
    String.raw`\b(?:pid|process)\W*\d+`,
    String.raw`\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b,? *\d*`,
    String.raw`[\d.]+ ?(?:%|(?:[mµn]?s|secs?|(?:milli)?seconds?|min(?:ute)?s?|hours?|days?|[kMG]i?B)\b)`,
    String.raw`(?<!\S)(?![(\[]?[a-z_-]{0,12}\d{1,3}(?:/\d+|\.[a-z]+)?[)\].,:!?]*(?!\S))\S*\d(?:\S*[^\s#$>])?`,
    String.raw`\S*/tmp\S*|\^[@-_]`,
  ].join('|'),
  'gi',
);

/** What stays of a row while its numbers count. */
export function shapeOf(row: string): string {
  return row.replace(/\P{L}+/gu, '');
}

/**
 * The phrases on a screen that were not on an earlier one and are likely to be there in another run, from the top
 * down. The echo of `typed` is not new. In a row whose shape is among `ticking`, no number is steady.
 */
export function newTexts(before: string, now: string, typed: string, ticking: ReadonlySet<string>): string[] {
  const old = contentOf(before);
  const isNew = (phrase: string): boolean =>
    !before.includes(phrase) && !typed.includes(phrase) && !isEcho(contentOf(phrase), contentOf(typed), old);
  return now
    .split('\n')
    .map((row) => (ticking.has(shapeOf(row)) ? row.replace(/\S*\d\S*/g, '\0') : row))
    .flatMap((row) => row.replace(UNSTEADY, '\0').split(BETWEEN_PHRASES))
    .map((phrase) => phrase.trim())
    .filter(isNew);
}

/** A prompt that was there already, with the start of what was typed after it. */
function isEcho(phrase: string, typed: string, old: string): boolean {
  for (let at = 1; at < phrase.length && old.includes(phrase.slice(0, at)); at++)
    if (typed.startsWith(phrase.slice(at))) return true;
  return false;
}
