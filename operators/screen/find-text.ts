import { toGlobalPattern } from '../text/pattern.js';
import type { Cell, Row } from './row.js';

export interface TextMatch {
  readonly text: string;
  /** Of the first cell. */
  readonly x: number;
  readonly y: number;
  /** The last cell, which is on a later row if the text wraps. */
  readonly end: { readonly x: number; readonly y: number };
  readonly style: Cell;
}

/** The blanks at the end of a row are invisible, so a search may take them as absent, as written, or as filling it. */
const READINGS: readonly ((row: Row) => string)[] = [
  (row) => trimSpaces(row.text),
  (row) => row.text,
  (row) => row.text + ' '.repeat(row.cols - row.usedCols),
];

export function trimSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 0x20) end--;
  return text.slice(0, end);
}

/** Searches the rows as one text, in which a soft wrap is nothing and any other row end is a line feed. */
export function findText(rows: readonly Row[], continues: readonly boolean[], target: string | RegExp): TextMatch[] {
  const pattern = toGlobalPattern(target);
  for (const read of READINGS) {
    const texts = rows.map((row, y) => (continues[y + 1] ? row.text : `${read(row)}\n`));
    const matches = [...texts.join('').slice(0, -1).matchAll(pattern)];
    if (matches.length === 0) continue;
    return matches.map(({ 0: text, index }) => {
      const { x, y } = locate(rows, texts, index);
      return { text, x, y, end: locate(rows, texts, index + Math.max(0, text.length - 1)), style: rows[y].cells[x] };
    });
  }
  return [];
}

function locate(rows: readonly Row[], texts: readonly string[], index: number): { x: number; y: number } {
  let y = 0;
  while (y < rows.length - 1 && index >= texts[y].length) index -= texts[y++].length;
  let x = 0;
  while (x < rows[y].cols - 1) {
    index -= rows[y].slice(x, x + 1).length;
    if (index < 0) break;
    x++;
  }
  return { x, y };
}
