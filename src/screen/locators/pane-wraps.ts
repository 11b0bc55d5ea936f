import { isEmpty, type Strip, trimmed } from '../../../operators/screen/strip.js';

/** A pane may keep these columns at its right for a scroll bar. */
const SCROLL_BAR = 2;
const BAR_GLYPH = /[▀-▟▮↑↓▲▼]/;

/**
 * A pane's rows, joined where the program seems to have wrapped a line: the first word of the next row would not have
 * fitted. A full row may end in the middle of a word or at its end, so there are two readings.
 */
export function unwrapped(strips: readonly Strip[]): Strip[][] {
  const texts = strips.map(withoutScrollBar);
  const written = texts.filter((strip) => !isEmpty(strip));
  if (written.length < 2) return [];
  const padding = Math.min(...written.map(({ start }) => start)) - strips[0].start;
  const margin = Math.max(strips[0].end - padding - SCROLL_BAR, ...written.map(({ end }) => end));
  const readingWith = (fullJoint: Strip['joint']): Strip[] =>
    texts.map((strip, at) => {
      const next = texts[at + 1];
      if (!next || isEmpty(strip) || isEmpty(next) || strip.end + 1 + firstWordOf(next) <= margin) return strip;
      return { ...strip, joint: strip.end + next.row.widthAt(next.start) > margin ? fullJoint : ' ' };
    });
  return [readingWith(' '), readingWith('')];
}

function withoutScrollBar(strip: Strip): Strip {
  let { end } = trimmed(strip);
  while (end > Math.max(strip.start, strip.end - 2 * SCROLL_BAR) && BAR_GLYPH.test(strip.row.textAt(end - 1))) end--;
  return trimmed({ ...strip, end });
}

function firstWordOf({ row, start, end }: Strip): number {
  let x = start;
  while (x < end && row.textAt(x) !== ' ') x++;
  return x - start;
}
