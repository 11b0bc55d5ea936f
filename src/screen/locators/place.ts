import type { Found, TextMatch } from '../../../operators/screen/find-text.js';
import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { cellsIn, clip, isBlank, isEmpty, type Strip, textOf, trimmed } from '../../../operators/screen/strip.js';
import type { Pane } from './panes.js';
import { describeStyle } from './style-query.js';

/** What a locator has found, and where a locator that is chained to it looks. */
export interface Place extends Found {
  /** The pane that it is, or whose rows it is. */
  readonly pane?: Pane;
}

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
  return { strips, pane, match: { text, x: first.start, y: first.y, end, style: first.row.cells[first.start] } };
}

export function placeOfPane(pane: Pane, screen: Screen, reveals: boolean): Place {
  const strips = clip(stripsOf(screen, false, reveals), pane.inside);
  if (strips.length > 0) return placeOf(strips, pane);
  // A pane that is folded up has only its borders.
  const { x, y } = pane.inside;
  return { strips, pane, match: { text: '', x, y, end: { x, y }, style: screen.cell(x, y) } };
}

/** The cells that hold its characters, or all of them if it is blank. */
export function cellsOf({ strips }: Found): Cell[] {
  const cells = strips.flatMap(cellsIn);
  return cells.every(isBlank) ? cells : cells.filter((cell) => !isBlank(cell));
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
