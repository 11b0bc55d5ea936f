import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../operators/terminal/cell-size.js';
import type { Palette } from '../../operators/terminal/palette.js';
import { type ThemeChoice, themed } from '../../operators/terminal/theme.js';
import { colorsOfRow } from './cell-colors.js';
import { escapeXml } from './escape-xml.js';
import { checkedFont, FONT_SIZE, type Font } from './font.js';
import { runsOf } from './runs.js';
import { decorations } from './svg-lines.js';
import { BAR_HEIGHT, drawTitleBar, titleOf } from './title-bar.js';

export interface PictureOptions {
  /** By default the terminal's own. */
  readonly theme?: ThemeChoice;
  /** A string is a family. */
  readonly font?: string | Font;
  /** Draws a window's bar with this title, or for `true` with the one that the program has set. */
  readonly titleBar?: boolean | string;
}

const BASELINE = 15;
const PADDING = 10;
const FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";

/** A picture of a screen. Each character is placed on its cell, so the columns line up in any font. */
export function toSvg(screen: Screen, options: PictureOptions | undefined): string;
// A signature of its own, so that `screens.map(toSvg)` is well typed.
export function toSvg(screen: Screen): string;
export function toSvg(screen: Screen, options?: PictureOptions): string {
  const { theme, font, titleBar } = options ?? {};
  const palette = themed(screen.palette, screen.theme, theme);
  const { family, size = FONT_SIZE } = checkedFont(font);
  const title = titleOf(screen, titleBar);
  const top = -PADDING - (title === undefined ? 0 : BAR_HEIGHT);
  const width = screen.cols * WIDTH + 2 * PADDING;
  const height = screen.rows * HEIGHT + PADDING - top;
  const zoomed = (length: number): number => Math.round((length * size) / FONT_SIZE);
  const families = family ? `'${escapeXml(family)}', ${FONTS}` : FONTS;
  const backdrop = screen.modes.inverseScreen ? palette.foreground : palette.background;
  const ys = Array.from({ length: screen.rows }, (_, y) => y);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${zoomed(width)}" height="${zoomed(height)}" viewBox="${-PADDING} ${top} ${width} ${height}" font-family="${families}" font-size="${FONT_SIZE}" xml:space="preserve">`,
    rectangle(-PADDING, top, width, height, backdrop),
    ...(title === undefined ? [] : drawTitleBar(title, -PADDING, top, width, palette)),
    ...ys.flatMap((y) => backgrounds(screen, y, palette, backdrop)),
    ...ys.flatMap((y) => [...texts(screen, y, palette), ...decorations(screen, y, palette)]),
    ...thinCursor(screen, palette),
    '</svg>\n',
  ].join('\n');
}

function backgrounds(screen: Screen, y: number, palette: Palette, backdrop: string): string[] {
  const colors = colorsOfRow(screen, y, palette);
  return runsOf(screen, y, (cell, x) => colors(cell, x).bg)
    .filter(({ key }) => key !== backdrop)
    .map(({ x, key, cells }) => rectangle(x * WIDTH, y * HEIGHT, cells.length * WIDTH, HEIGHT, key));
}

function texts(screen: Screen, y: number, palette: Palette): string[] {
  const colors = colorsOfRow(screen, y, palette);
  const attributes = (cell: Cell, x: number): string => {
    if (cell.hidden || cell.cleared || cell.width === 0) return '';
    const style = `fill="${colors(cell, x).fg}"${cell.bold ? ' font-weight="bold"' : ''}${cell.italic ? ' font-style="italic"' : ''}`;
    // Anything but ASCII may come from another font, with another advance, so it stands alone in the middle of its cell.
    return /^[ -~]$/.test(cell.text) ? style : `${style} text-anchor="middle" x="${(x + cell.width / 2) * WIDTH}"`;
  };
  const keyOf = (cell: Cell, x: number): string => {
    const own = attributes(cell, x);
    return own && own + anchorOf(cell);
  };
  return runsOf(screen, y, keyOf).flatMap(({ x, cells }) => {
    const text = cells.map((cell) => cell.text).join('');
    if (text.trim() === '') return [];
    const shared = attributes(cells[0], x);
    const positions = shared.includes(' x=') ? '' : ` x="${cells.map((_, index) => (x + index) * WIDTH).join(' ')}"`;
    const element = `<text ${shared}${positions} y="${y * HEIGHT + BASELINE}">${escapeXml(text)}</text>`;
    const anchor = anchorOf(cells[0]);
    return [anchor ? `${anchor}${element}</a>` : element];
  });
}

/** Any other scheme, such as `javascript:` or `file:`, would let a program's output act for whoever opens the picture. */
function anchorOf({ link }: Cell): string {
  return link && /^https?:\/\/\P{Cc}+$/iu.test(link) ? `<a href="${escapeXml(link)}">` : '';
}

function thinCursor(screen: Screen, palette: Palette): string[] {
  const { x, y, visible, shape } = screen.cursor;
  if (!visible || shape === 'block') return [];
  const cell = screen.cell(x, y);
  const fg = palette.cursor ?? colorsOfRow(screen, y, palette)(cell, x).fg;
  if (shape === 'bar') return [rectangle(x * WIDTH, y * HEIGHT, 2, HEIGHT, fg)];
  return [rectangle(x * WIDTH, (y + 1) * HEIGHT - 2, (cell.width || 1) * WIDTH, 2, fg)];
}

function rectangle(x: number, y: number, width: number, height: number, fill: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" shape-rendering="crispEdges"/>`;
}
