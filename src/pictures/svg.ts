import type { Cell } from '../../drivers/emulator/row.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../operators/terminal/cell-size.js';
import { colorsOfRow } from './cell-colors.js';
import { runsOf } from './runs.js';
import { decorations } from './svg-lines.js';

// At this size a typical monospace glyph fills its cell, so that box-drawing characters join.
const FONT_SIZE = 16.6;
const BASELINE = 15;
const PADDING = 10;
const FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";

/** A picture of a screen. Each character is placed on its cell, so the columns line up in any font. */
export function toSvg(screen: Screen): string {
  const width = screen.cols * WIDTH + 2 * PADDING;
  const height = screen.rows * HEIGHT + 2 * PADDING;
  const backdrop = screen.modes.inverseScreen ? screen.palette.foreground : screen.palette.background;
  const ys = Array.from({ length: screen.rows }, (_, y) => y);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${-PADDING} ${-PADDING} ${width} ${height}" font-family="${FONTS}" font-size="${FONT_SIZE}" xml:space="preserve">`,
    rectangle(-PADDING, -PADDING, width, height, backdrop),
    ...ys.flatMap((y) => backgrounds(screen, y, backdrop)),
    ...ys.flatMap((y) => [...texts(screen, y), ...decorations(screen, y)]),
    ...thinCursor(screen),
    '</svg>\n',
  ].join('\n');
}

function backgrounds(screen: Screen, y: number, backdrop: string): string[] {
  const colors = colorsOfRow(screen, y);
  return runsOf(screen, y, (cell, x) => colors(cell, x).bg)
    .filter(({ key }) => key !== backdrop)
    .map(({ x, key, cells }) => rectangle(x * WIDTH, y * HEIGHT, cells.length * WIDTH, HEIGHT, key));
}

function texts(screen: Screen, y: number): string[] {
  const colors = colorsOfRow(screen, y);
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

function thinCursor(screen: Screen): string[] {
  const { x, y, visible, shape } = screen.cursor;
  if (!visible || shape === 'block') return [];
  const cell = screen.cell(x, y);
  const fg = screen.palette.cursor ?? colorsOfRow(screen, y)(cell, x).fg;
  if (shape === 'bar') return [rectangle(x * WIDTH, y * HEIGHT, 2, HEIGHT, fg)];
  return [rectangle(x * WIDTH, (y + 1) * HEIGHT - 2, (cell.width || 1) * WIDTH, 2, fg)];
}

function rectangle(x: number, y: number, width: number, height: number, fill: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" shape-rendering="crispEdges"/>`;
}

/** U+FFFE and U+FFFF can be on a screen, but not in XML. */
function escapeXml(text: string): string {
  return text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(/[\ufffe\uffff]/g, '\ufffd');
}
