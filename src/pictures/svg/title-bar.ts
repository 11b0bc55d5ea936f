import { inspect } from 'node:util';
import { splitGraphemes } from 'unicode-segmenter/grapheme';
import { widthOfCluster } from '../../../operators/escapes/clusters.js';
import type { Palette } from '../../../operators/escapes/palette.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { escapeXml } from '../escape-xml.js';
import type { Lettering } from '../font.js';

export const BAR_HEIGHT = 30;
export const BUTTONS = ['#ec6a5e', '#f4bf4f', '#61c554'];
/** The title keeps this far from both ends, to stay centred and clear of the buttons. */
const MARGIN = 70;
const TITLE_SIZE = 13;
const TITLE_ADVANCE = 8;

/** What the bar says, or undefined if there is to be none. */
export function titleOf(screen: Screen, titleBar: boolean | string = false): string | undefined {
  if (typeof titleBar === 'string') return titleBar;
  if (typeof titleBar === 'boolean') return titleBar ? (screen.title ?? '') : undefined;
  throw new RangeError(`titleBar must be true, false or a title, but got ${inspect(titleBar)}.`);
}

/** The SVG elements of a window's title bar, whose top left corner is at `x`, `y`. */
export function drawTitleBar(
  title: string,
  x: number,
  y: number,
  width: number,
  palette: Palette,
  lettering?: Lettering,
): string[] {
  const box = `x="${x}" y="${y}" width="${width}" height="${BAR_HEIGHT}" shape-rendering="crispEdges"`;
  const middle = y + BAR_HEIGHT / 2;
  const text = cutTo(title, (width - 2 * MARGIN) / TITLE_ADVANCE);
  const place = { x: x + MARGIN, y: middle - 10, width: width - 2 * MARGIN };
  return [
    `<rect ${box} fill="${palette.background}"/>`,
    `<rect ${box} fill="${palette.foreground}" fill-opacity="0.1"/>`,
    ...BUTTONS.map((fill, at) => `<circle cx="${x + 16 + 19 * at}" cy="${middle}" r="6" fill="${fill}"/>`),
    lettering?.({ ...place, text, size: TITLE_SIZE, color: palette.foreground, isPhrase: true }) ??
      `<text fill="${palette.foreground}" font-size="${TITLE_SIZE}" text-anchor="middle" x="${x + width / 2}" y="${middle + 4.5}">${escapeXml(text)}</text>`,
  ];
}

function cutTo(title: string, columns: number): string {
  let kept = '';
  let used = 0;
  for (const cluster of splitGraphemes(title)) {
    used += widthOfCluster(cluster);
    if (used > columns) return kept && `${kept}…`;
    kept += cluster;
  }
  return kept;
}
