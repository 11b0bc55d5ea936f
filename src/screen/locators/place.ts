import type { Found, TextMatch } from '../../../operators/screen/find-text.js';
import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import {
  areWithin,
  cellsIn,
  clip,
  isBlank,
  isEmpty,
  type Strip,
  textOf,
  trimmed,
} from '../../../operators/screen/strip.js';
import { frameOf, type Pane } from './panes.js';
import { describeStyle } from './style-query.js';

/** What a locator has found, and where a locator that is chained to it looks. */
export interface Place extends Found {
  /** The pane that it is, or whose rows it is. */
  readonly pane?: Pane;
  readonly isBorder?: boolean;
}

/** A border is drawn with the first of these that it has. A dash in a title is no part of a border of real lines. */
const BORDER_GLYPHS = [/[─-▟]/, /[-=+|]/];

export function stripsOf(screen: Screen, scrollback: boolean | undefined, reveals: boolean): Strip[] {
  const strips = screen.strips(scrollback);
  return reveals ? strips : strips.map((strip) => ({ ...strip, row: strip.row.asSeen }));
}

/** Its text starts at its first character. */
export function placeOf(strips: readonly Strip[], pane?: Pane): Place {
  const written = strips.map(trimmed).filter((strip) => !isEmpty(strip));
  const [first, last] = [written[0] ?? strips[0], written.at(-1) ?? (strips.at(-1) as Strip)];
  const end = { x: last.end - (last.row.widthAt(last.end - 1) === 0 ? 2 : 1), y: last.y };
  const text = withoutMargins(textOf(strips));
  return { strips, pane, match: { text, x: first.start, y: first.y, end, style: first.row.cellAt(first.start) } };
}

export function placeOfPane(pane: Pane, screen: Screen, reveals: boolean): Place {
  const strips = clip(stripsOf(screen, false, reveals), pane.inside);
  if (strips.length > 0) return placeOf(strips, pane);
  // A pane that is folded up has only its borders.
  const { x, y } = pane.inside;
  return { strips, pane, match: { text: '', x, y, end: { x, y }, style: screen.cell(x, y) } };
}

/** The cells around a pane, with its titles. A pane that fills the screen has none. */
export function borderOf(pane: Pane, screen: Screen, reveals: boolean): Place[] {
  const { x, y, width, height } = pane.inside;
  const strips = clip(stripsOf(screen, false, reveals), frameOf(pane)).flatMap((strip): Strip[] => {
    const whole: Strip = { ...strip, joint: '\n' };
    if (strip.y < y || strip.y >= y + height) return [whole];
    return [
      { ...whole, end: x },
      { ...whole, start: x + width },
    ].filter((side) => !isEmpty(side));
  });
  return strips.length > 0 ? [{ ...placeOf(strips), isBorder: true }] : [];
}

/** The cells that hold its characters, or all of them if it is blank. A border's titles have styles of their own. */
export function cellsOf({ strips, isBorder }: Place): Cell[] {
  const cells = strips.flatMap(cellsIn);
  const glyph = isBorder && BORDER_GLYPHS.find((one) => cells.some(({ text }) => one.test(text)));
  if (glyph) return cells.filter(({ text }) => glyph.test(text));
  return cells.every(isBlank) ? cells : cells.filter((cell) => !isBlank(cell));
}

/** Those on the rows from `top` up to `bottom`, of a list in reading order. It halves the list, which can be long. */
export function onRows<Item extends { readonly y: number }>(
  items: readonly Item[],
  top: number,
  bottom: number,
): Item[] {
  const indexOf = (y: number): number => {
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (items[middle].y < y) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return items.slice(indexOf(top), indexOf(bottom));
}

export function liesIn({ strips }: Found, outer: readonly Strip[]): boolean {
  return strips.every((strip) => areWithin([strip], onRows(outer, strip.y, strip.y + 1)));
}

export function describeMatch({ text, x, y, style }: TextMatch): string {
  return `${JSON.stringify(text)} at (${x}, ${y}), ${describeStyle(style)}`;
}

/** Without blank lines at the ends, and without the indentation that all lines have. */
function withoutMargins(text: string): string {
  const lines = text.replace(/^\n+/, '').trimEnd().split('\n');
  const indent = Math.min(...lines.filter(Boolean).map((line) => line.search(/[^ ]/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}
