import type { Cell } from './row.js';
import { type Strip, trimSpaces, writtenText } from './strip.js';

export interface TextMatch {
  readonly text: string;
  /** Of the first cell. */
  readonly x: number;
  readonly y: number;
  /** The last cell, which is on a later row if the text wraps. */
  readonly end: { readonly x: number; readonly y: number };
  readonly style: Cell;
}

/** A match, and all the cells that it covers. */
export interface Found {
  readonly match: TextMatch;
  readonly strips: readonly Strip[];
}

type Position = [strip: number, x: number];

/** The blanks at the end of a row are invisible, so a search may take them as absent, as written, or as filling it. */
const READINGS: readonly ((strip: Strip) => string)[] = [
  (strip) => trimSpaces(writtenText(strip)),
  writtenText,
  (strip) => writtenText(strip) + ' '.repeat(Math.max(0, strip.end - Math.max(strip.start, strip.row.usedCols))),
];

/** Searches the strips as one text. The pattern must be global. */
export function findText(strips: readonly Strip[], pattern: RegExp): Found[] {
  if (strips.length === 0) return [];
  for (const read of READINGS) {
    const texts = strips.map((strip, at) => {
      if (at === strips.length - 1) return read(strip);
      return strip.joint === '\n' ? `${read(strip)}\n` : writtenText(strip) + strip.joint;
    });
    const matches = [...texts.join('').matchAll(pattern)];
    if (matches.length === 0) continue;
    const locate = locatorIn(strips, texts);
    return matches.map(({ 0: text, index }) =>
      found(strips, text, locate(index), locate(index + Math.max(0, text.length - 1))),
    );
  }
  return [];
}

function found(strips: readonly Strip[], text: string, [first, x]: Position, [last, lastX]: Position): Found {
  const { row, y } = strips[first];
  const covered = strips.slice(first, last + 1).map((strip, at) => ({
    ...strip,
    start: at === 0 ? x : strip.start,
    end: at === last - first ? Math.min(strip.end, lastX + strip.row.widthAt(lastX)) : strip.end,
  }));
  return { match: { text, x, y, end: { x: lastX, y: strips[last].y }, style: row.cellAt(x) }, strips: covered };
}

/** Each call goes on from the strip of the one before it, so the indexes must not go down. */
function locatorIn(strips: readonly Strip[], texts: readonly string[]): (index: number) => Position {
  let [at, passed] = [0, 0];
  return (index) => {
    while (at < strips.length - 1 && index - passed >= texts[at].length) passed += texts[at++].length;
    return [at, columnOf(strips[at], index - passed)];
  };
}

function columnOf({ row, start, end }: Strip, index: number): number {
  let x = Math.min(start, row.cols - 1);
  while (x < end - 1) {
    index -= row.slice(x, x + 1).length;
    if (index < 0) break;
    x++;
  }
  return x;
}
