import { COVERED, Row, WORDS } from './row.js';
import type { Extras } from './style.js';

/** `row`, with the columns from `left` up to `right` of `source`. Undefined if that would cut a wide cluster. */
export function spliceRow(row: Row, source: Row, left: number, right: number): Row | undefined {
  if ([row, source].some((one) => isCutAt(one, left) || isCutAt(one, right))) return undefined;
  const words = row.words.slice();
  words.set(source.words.subarray(left * WORDS, right * WORDS), left * WORDS);
  let marks: string[] | undefined;
  let extras: Extras[] | undefined;
  for (let x = 0; x < row.cols; x++) {
    const from = x >= left && x < right ? source : row;
    const cluster = from.clusterAt(x);
    const extra = from.styleAt(x)[3];
    if (typeof cluster === 'string') {
      marks ??= [];
      marks[x] = cluster.slice(words[x * WORDS] > 0xffff ? 2 : 1);
    }
    if (extra) {
      extras ??= [];
      extras[x] = extra;
    }
  }
  return new Row(words, marks, extras);
}

function isCutAt({ words, cols }: Row, x: number): boolean {
  return x < cols && (words[x * WORDS + 1] & COVERED) !== 0;
}
