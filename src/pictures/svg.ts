import type { Cell } from '../../drivers/emulator/row.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../operators/terminal/cell-size.js';
import { type Run, runsOf } from './runs.js';
import { toHex } from './to-hex.js';

// At this size a typical monospace glyph fills its cell, so that box-drawing characters join.
const FONT_SIZE = 16.6;
const BASELINE = 15;
const PADDING = 10;
const FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";

type Colors = (cell: Cell, x: number) => { fg: string; bg: string };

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

function colorsOfRow({ cursor, modes, palette }: Screen, y: number): Colors {
  const blockAt = cursor.visible && cursor.shape === 'block' && cursor.y === y ? cursor.x : undefined;
  return (cell, x) => {
    const fg = cell.fg ? toHex(cell.fg, palette) : palette.foreground;
    const bg = cell.bg ? toHex(cell.bg, palette) : palette.background;
    const underCursor = blockAt === (cell.width === 0 ? x - 1 : x);
    if (underCursor && palette.cursor) return { fg: bg, bg: palette.cursor };
    return (cell.inverse !== modes.inverseScreen) !== underCursor ? { fg: bg, bg: fg } : { fg, bg };
  };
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
  return runsOf(screen, y, attributes).flatMap(({ x, key, cells }) => {
    const text = cells.map((cell) => cell.text).join('');
    const positions = key.includes(' x=') ? '' : ` x="${cells.map((_, index) => (x + index) * WIDTH).join(' ')}"`;
    return text.trim() === ''
      ? []
      : [`<text ${key}${positions} y="${y * HEIGHT + BASELINE}">${escapeXml(text)}</text>`];
  });
}

function decorations(screen: Screen, y: number): string[] {
  const colors = colorsOfRow(screen, y);
  const draw =
    (offset: number, wavy: boolean) =>
    ({ x, key, cells }: Run): string => {
      const path = wavy
        ? `q${WIDTH / 4} -3 ${WIDTH / 2} 0t${WIDTH / 2} 0`.repeat(cells.length)
        : `h${cells.length * WIDTH}`;
      return `<path d="M${x * WIDTH} ${y * HEIGHT + offset}${path}" fill="none" stroke="${key}"/>`;
    };
  const where = (has: (cell: Cell) => boolean): Run[] =>
    runsOf(screen, y, (cell, x) => (has(cell) ? colors(cell, x).fg : ''));
  return [
    ...where(({ underline }) => underline === 'single' || underline === 'double').map(draw(16.5, false)),
    ...where(({ underline }) => underline === 'double').map(draw(18.5, false)),
    ...where(({ underline }) => underline === 'curly').map(draw(17, true)),
    ...where(({ strike }) => strike).map(draw(10.5, false)),
  ];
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
