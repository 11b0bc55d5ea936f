import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { abbreviate } from '../workspace/abbreviate.js';

/** A background that is this tall is a window's, and not a selection's. */
const PANEL_ROWS = 3;
const MAX_HIGHLIGHTS = 20;
const MAX_CHARACTERS = 120;
const WORD = /[\p{L}\p{N}]/u;

/** Cells of one row that have the same look, from `start` up to `end`. */
interface Span {
  readonly look: string;
  readonly y: number;
  readonly start: number;
  readonly end: number;
}

/**
 * The text that stands out, in reading order and within `room` characters: what has another background than its
 * window, or where nothing has, what is in a style that only one row uses. `shown` is the text of the
 * rows as a reply may have them. A row that differs has a secret, and gives nothing.
 */
export function highlightsOf(screen: Screen, shown: readonly string[], room: number): string[] {
  const cells = Array.from({ length: screen.rows }, (_, y) =>
    Array.from({ length: screen.cols }, (_, x) => screen.cell(x, y)),
  );
  const rows = screen.text().split('\n');
  const textsOf = (spans: Span[]): string[] =>
    spans.filter(({ y }) => rows[y] === shown[y]).flatMap((span) => labelOf(span, cells[span.y]) || []);
  const marked = textsOf(byBackground(cells));
  let left = room;
  return (marked.length > 0 ? marked : textsOf(byRareStyle(cells)))
    .slice(0, MAX_HIGHLIGHTS)
    .map((text) => abbreviate(text, Math.min(MAX_CHARACTERS, room / 2)))
    .filter((text) => {
      left -= JSON.stringify(text).length + 2;
      return left >= 0;
    });
}

export function describeHighlights(highlighted: readonly string[] = []): string {
  return highlighted.length === 0 ? '' : `Highlighted: ${highlighted.map((text) => JSON.stringify(text)).join(', ')}`;
}

function byBackground(cells: Cell[][]): Span[] {
  const looks = cells.map((row) => row.map(({ inverse, fg, bg }) => (inverse ? (fg ?? 'inverse') : (bg ?? ''))));
  const spans = spansOf(looks);
  const usual = commonest(spans);
  const isInPanel = ({ look, y, start, end }: Span): boolean => {
    for (let x = start; x < end; x++) {
      let [top, bottom] = [y, y];
      while (looks[top - 1]?.[x] === look) top--;
      while (looks[bottom + 1]?.[x] === look) bottom++;
      if (bottom - top + 1 >= PANEL_ROWS) return true;
    }
    return false;
  };
  return spans.filter((span) => span.look !== usual && (span.look === 'inverse' || !isInPanel(span)));
}

function byRareStyle(cells: Cell[][]): Span[] {
  const styleOf = ({ fg, bold, underline }: Cell): string =>
    fg || bold || underline ? `${fg} ${bold} ${underline}` : '';
  const spans = spansOf(cells.map((row) => row.map(styleOf)));
  const firstRows = new Map([...spans].reverse().map(({ look, y }) => [look, y]));
  const lastRows = new Map(spans.map(({ look, y }) => [look, y]));
  return spans.filter(({ look }) => look !== '' && firstRows.get(look) === lastRows.get(look));
}

function spansOf(looks: string[][]): Span[] {
  return looks.flatMap((row, y) => {
    const starts = row.flatMap((look, x) => (look === row[x - 1] ? [] : [x]));
    return starts.map((start, index) => ({ look: row[start], y, start, end: starts[index + 1] ?? row.length }));
  });
}

function commonest(spans: Span[]): string {
  const areas = new Map<string, number>();
  for (const { look, start, end } of spans) areas.set(look, (areas.get(look) ?? 0) + end - start);
  return [...areas].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

/** A mark without words, such as a check box, means nothing without the words that follow it. */
function labelOf({ start, end }: Span, row: Cell[]): string {
  const textIn = (from: number, to: number): string =>
    row
      .slice(from, to)
      .map(({ text }) => text)
      .join('');
  const text = textIn(start, end);
  if (WORD.test(text)) return tidy(text);
  const isInBox = /^(\[.\]|\(.\))$/.test(textIn(start - 1, end + 1));
  if (!isInBox && text.trim() === '') return '';
  const label = tidy(textIn(isInBox ? start - 1 : start, row.length));
  return WORD.test(label) ? label : '';
}

/** Without borders, scroll bars and padding. */
function tidy(text: string): string {
  return text.replace(/[\s\u2500-\u259f]+/g, ' ').trim();
}
