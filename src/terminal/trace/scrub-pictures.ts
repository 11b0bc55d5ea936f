import { memoized } from '../../../drivers/lazy.js';
import { toInertJson } from './inert-json.js';
import type { DrawnRun } from './page-data.js';
import type { Picture } from './picture.js';

/** A start that is shorter says nothing, and may be some other word's. */
const SHORTEST_START = 2;

/**
 * Covers the secrets that a program has printed, also where one wraps. Wherever one of `pictures` has a secret, any start
 * of it is covered too, since a program shows a text as it is typed.
 */
export function pictureScrubber(
  pictures: readonly Picture[],
  secrets: readonly string[],
): (picture: Picture) => Picture {
  if (secrets.length === 0) return (picture) => picture;
  const textOf = memoized((row: string) => runsOf(row).reduce((all, run) => all + run[1], ''));
  const layOut = ({ rows }: Picture): { text: string; starts: number[] } => {
    let text = '';
    const starts = rows.map((row) => {
      const start = text.length;
      text += textOf(row);
      return start;
    });
    return { text, starts };
  };

  const places = new Map<string, { y: number; offset: number; secret: string }>();
  for (const { text, starts } of pictures.map(layOut)) {
    for (const secret of secrets) {
      for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
        const y = starts.findLastIndex((start) => start <= at);
        places.set(`${y} ${at - starts[y]} ${secret}`, { y, offset: at - starts[y], secret });
      }
    }
  }

  return (picture) => {
    const { text, starts } = layOut(picture);
    const covered = new Set<number>();
    for (const { y, offset, secret } of places.values()) {
      const start = starts[y] + offset;
      let length = 0;
      while (length < secret.length && text[start + length] === secret[length]) length++;
      for (let at = 0; length >= SHORTEST_START && at < length; at++) covered.add(start + at);
    }
    if (covered.size === 0) return picture;
    return { ...picture, rows: picture.rows.map((row, y) => cover(row, starts[y], covered)) };
  };
}

function cover(row: string, start: number, covered: ReadonlySet<number>): string {
  const runs = runsOf(row).map(([columns, text, ...look]) => {
    const from = start;
    start += text.length;
    return [columns, text.replace(/./gsu, (character, at) => (covered.has(from + at) ? '•' : character)), ...look];
  });
  return toInertJson(runs);
}

function runsOf(row: string): DrawnRun[] {
  return JSON.parse(row);
}
