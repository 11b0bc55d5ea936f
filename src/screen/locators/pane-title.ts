import { toGlobalPattern } from '../../../operators/text/pattern.js';
import type { Pane } from './panes.js';

/** btop puts the key of a box before its title, as in `¹cpu`. */
const HOTKEY = /^\p{No}/u;

/**
 * The panes that a title means. A whole title comes before some words of one, and a top border before a bottom one,
 * which may be the top of the pane below.
 */
export function panesTitled(panes: readonly Pane[], title: string | RegExp): Pane[] {
  for (const border of ['titles', 'subtitles'] as const) {
    for (const fits of [
      (text: string) => text === title || text.replace(HOTKEY, '') === title,
      (text: string) => hasTitle(text, title),
    ]) {
      const found = panes.filter((pane) => pane[border].some(fits));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** A string must be whole words of the text, so that `Log` does not find `Login`. */
export function hasTitle(text: string, title: string | RegExp): boolean {
  if (typeof title !== 'string') return text.search(toGlobalPattern(title)) >= 0;
  return new RegExp(`(?<![\\p{L}\\p{Nd}])${toGlobalPattern(title.trim()).source}(?![\\p{L}\\p{Nd}])`, 'u').test(text);
}

export function listPanes(panes: readonly Pane[]): string {
  if (panes.length === 0)
    return 'No pane was seen. A title is in the border of a box with four corners. For any other area, use getPane({ has }).';
  const lines = panes.map(({ titles, inside: { x, y, width, height } }) => {
    const name = titles.map((title) => JSON.stringify(title)).join(', ') || 'No title';
    return `\n  ${name} at (${x}, ${y}), ${width}x${height}`;
  });
  return `The panes that were seen:${lines.join('')}`;
}
