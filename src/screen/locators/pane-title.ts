import { toGlobalPattern } from '../../../operators/text/pattern.js';
import type { Pane } from './panes.js';

/**
 * The panes that a title means. A whole title comes before some words of one, and a top border before a bottom one,
 * which may be the top of the pane below.
 */
export function panesTitled(panes: readonly Pane[], title: string | RegExp): Pane[] {
  for (const border of ['titles', 'subtitles'] as const) {
    for (const fits of [(text: string) => text === title, (text: string) => hasTitle(text, title)]) {
      const found = panes.filter((pane) => pane[border].some(fits));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** A string must be whole words of the text, so that `Log` does not find `Login`. */
export function hasTitle(text: string, title: string | RegExp): boolean {
  if (typeof title !== 'string') return text.search(toGlobalPattern(title)) >= 0;
  return new RegExp(`(?<![\\p{L}\\p{N}])${toGlobalPattern(title.trim()).source}(?![\\p{L}\\p{N}])`, 'u').test(text);
}

export function listPanes(panes: readonly Pane[]): string {
  if (panes.length === 0) return 'No pane was seen. A pane is a box with four corners.';
  const lines = panes.map(({ titles, inside: { x, y, width, height } }) => {
    const name = titles.map((title) => JSON.stringify(title)).join(', ') || 'No title';
    return `\n  ${name} at (${x}, ${y}), ${width}x${height}`;
  });
  return `The panes that were seen:${lines.join('')}`;
}
