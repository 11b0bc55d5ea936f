import type { Region } from './geometry.js';
import type { Cell, Row } from './row.js';

/** A part of one row of a screen. A search reads a list of them as one text. */
export interface Strip {
  readonly row: Row;
  /** Negative in the scrollback. */
  readonly y: number;
  /** The columns from `start` up to `end`. */
  readonly start: number;
  readonly end: number;
  /** What stands between it and the next strip: a line end, or nothing or a space where one line has wrapped. */
  readonly joint: '\n' | '' | ' ';
}

export function trimSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 0x20) end--;
  return text.slice(0, end);
}

/** Up to the last cell that was written. */
export function writtenText({ row, start, end }: Strip): string {
  const { usedCols } = row;
  return start === 0 && end >= usedCols ? row.text : row.slice(start, Math.min(end, usedCols));
}

export function textOf(strips: readonly Strip[]): string {
  const texts = strips.map((strip, at) => {
    const text = writtenText(strip);
    if (at === strips.length - 1) return trimSpaces(text);
    return strip.joint === '' ? text : trimSpaces(text) + strip.joint;
  });
  return texts.join('');
}

export function isBlank(cell: Cell): boolean {
  return cell.text === ' ';
}

/** Without the blanks at its ends. A blank strip becomes empty. */
export function trimmed(strip: Strip): Strip {
  const { row } = strip;
  let { start, end } = strip;
  while (end > start && row.textAt(end - 1) === ' ') end--;
  while (start < end && row.textAt(start) === ' ') start++;
  return { ...strip, start, end };
}

export function isEmpty({ start, end }: Strip): boolean {
  return start >= end;
}

/** One for each character, so none for the column that a wide one covers. */
export function cellsIn({ row, start, end }: Strip): Cell[] {
  return row.cells.slice(start, end).filter(({ width }) => width > 0);
}

/** The parts within a region. A line that wraps outside it ends there. */
export function clip(strips: readonly Strip[], { x, y, width, height }: Region): Strip[] {
  const [left, right] = [Math.ceil(x), Math.ceil(x + width)];
  return strips.flatMap((strip, at) => {
    const [start, end] = [Math.max(strip.start, left), Math.min(strip.end, right)];
    if (strip.y < y || strip.y >= y + height || start >= end) return [];
    const next = strips[at + 1];
    const goesOn = end === strip.end && next?.start >= left && next.start < right && next.y < y + height;
    return [{ ...strip, start, end, joint: goesOn ? strip.joint : '\n' }];
  });
}

export function areWithin(inner: readonly Strip[], outer: readonly Strip[]): boolean {
  return inner.every(({ y, start, end }) => outer.some((one) => one.y === y && one.start <= start && end <= one.end));
}

export function overlap(some: readonly Strip[], others: readonly Strip[]): boolean {
  return some.some(({ y, start, end }) => others.some((one) => one.y === y && one.start < end && start < one.end));
}

/** The smallest region around them. */
export function boundsOf(strips: readonly Strip[]): Region {
  const [x, y] = [Math.min(...strips.map(({ start }) => start)), strips[0].y];
  return { x, y, width: Math.max(...strips.map(({ end }) => end)) - x, height: (strips.at(-1) as Strip).y - y + 1 };
}
