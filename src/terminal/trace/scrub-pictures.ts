import { memoized } from '../../../drivers/lazy.js';
import { dotted } from '../../../operators/text/secret-pieces.js';
import { toInertJson } from './inert-json.js';
import type { DrawnRun } from './page-data.js';
import type { Picture } from './picture.js';

/**
 * Covers the secrets that a program has printed. Where one of `pictures` has a secret, its first few characters are
 * covered in the others too, since a program shows a text as it is typed.
 */
export function pictureScrubber(
  pictures: readonly Picture[],
  find: (text: string) => Set<number>,
): (picture: Picture) => Picture {
  const textOf = memoized((row: string) => runsOf(row).reduce((all, run) => all + run[1], ''));
  const scrubbed = memoized((picture: Picture): Picture => {
    const found = find(picture.rows.map(textOf).join('\n'));
    if (found.size === 0) return picture;
    let end = 0;
    const rows = picture.rows.map((row) => {
      const start = end;
      end += textOf(row).length + 1;
      return cover(row, start, found);
    });
    return { ...picture, rows };
  });

  // For each row, the texts that it has had up to the first characters of a secret, and where those start.
  const starts = new Map<string, number>();
  for (const picture of pictures) {
    for (const [y, row] of scrubbed(picture).rows.entries()) {
      const [text, hidden] = [textOf(picture.rows[y]), textOf(row)];
      const at = text === hidden ? -1 : text.split('').findIndex((unit, x) => unit !== hidden[x]);
      if (at >= 0) starts.set(`${y} ${text.slice(0, at + 2)}`, at);
    }
  }
  const offsets = [...new Set(starts.values())];

  return (picture) => {
    const rows = scrubbed(picture).rows.map((row, y) => {
      const at = offsets.find((x) => starts.get(`${y} ${textOf(row).slice(0, x + 2)}`) === x);
      return at === undefined ? row : cover(row, 0, new Set([at, at + 1, at + 2]));
    });
    return { ...picture, rows };
  };
}

function cover(row: string, start: number, covered: ReadonlySet<number>): string {
  const runs = runsOf(row).map(([columns, text, ...look]) => {
    const from = start;
    start += text.length;
    return [columns, dotted(text, covered, from), ...look];
  });
  return toInertJson(runs);
}

function runsOf(row: string): DrawnRun[] {
  return JSON.parse(row);
}
