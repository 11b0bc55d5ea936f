import type { Palette } from '../../../operators/escapes/palette.js';
import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../../operators/model/cell-size.js';
import type { CursorShape } from '../../../operators/model/modes.js';
import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { runsIn } from '../../screen/runs.js';
import { colorsOfRow, type PaintedRow, toHex } from '../cell-colors.js';
import { escapeXml } from '../escape-xml.js';
import { FONT_SIZE, type Lettering } from '../font.js';
import { drawShape } from './shapes.js';

const BASELINE = 15;
/** Lines, blocks and Powerline's separators, which must meet their neighbours. */
const FILLS_CELL = /^[\u2500-\u259f\u23be\u23bf\u23cb\u23cc\ue0b0-\ue0bf]/;

/** How much a letter is scaled about the middle of its cell. */
export interface GlyphScale {
  readonly x: number;
  readonly y: number;
}

interface Stroke {
  readonly isOn: (cell: Cell) => boolean;
  /** From the top of the cell. */
  readonly offset: number;
  readonly wavy?: boolean;
  /** Lengths on and off. A whole number of them fills a cell, so that neighbouring runs stay in step. */
  readonly dashes?: string;
}

const UNDERLINES: readonly Stroke[] = [
  { isOn: ({ underline }) => underline === 'single' || underline === 'double', offset: 16.5 },
  { isOn: ({ underline }) => underline === 'double', offset: 18.5 },
  { isOn: ({ underline }) => underline === 'curly', offset: 17, wavy: true },
  { isOn: ({ underline }) => underline === 'dotted', offset: 16.5, dashes: '1 1' },
  { isOn: ({ underline }) => underline === 'dashed', offset: 16.5, dashes: '3 2' },
];
const STRIKE: Stroke = { isOn: ({ strike }) => strike, offset: 10.5 };

export interface ThinCursor {
  readonly x: number;
  readonly shape: Exclude<CursorShape, 'block'>;
  readonly color: string;
}

export function backgrounds({ cells, colors }: PaintedRow, y: number, backdrop: string): string[] {
  return runsIn(cells, (cell, x) => colors(cell, x).bg)
    .filter(({ key }) => key !== backdrop)
    .map(({ x, key, cells }) => rectangle(x * WIDTH, y * HEIGHT, cells.length * WIDTH, HEIGHT, key));
}

/** The text of a row, and the lines under and through it. */
export function marks(row: PaintedRow, y: number, lettering?: Lettering, glyph?: GlyphScale): string[] {
  return [...texts(row, y, lettering, glyph), ...decorations(row, y)];
}

/** The cursor, if it is on this row and no block. A block is in the colours of its cell instead. */
export function thinCursorOf(screen: Screen, y: number, palette: Palette): ThinCursor | undefined {
  const { x, visible, shape } = screen.cursor;
  if (!visible || shape === 'block' || screen.cursor.y !== y) return undefined;
  return { x, shape, color: palette.cursor ?? colorsOfRow(screen, y, palette)(screen.cell(x, y), x).fg };
}

export function drawCursor(cursor: ThinCursor | undefined, { cells }: PaintedRow, y: number): string[] {
  if (!cursor) return [];
  const { x, shape, color } = cursor;
  if (shape === 'bar') return [rectangle(x * WIDTH, y * HEIGHT, 2, HEIGHT, color)];
  return [rectangle(x * WIDTH, (y + 1) * HEIGHT - 2, (cells[x].width || 1) * WIDTH, 2, color)];
}

export function rectangle(x: number, y: number, width: number, height: number, fill: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" shape-rendering="crispEdges"/>`;
}

function texts({ cells: all, colors }: PaintedRow, y: number, lettering?: Lettering, glyph?: GlyphScale): string[] {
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
  const drawAlone = (cell: Cell, x: number): string | undefined => {
    const { text, bold, italic } = cell;
    const box = { x: x * WIDTH, y: y * HEIGHT, width: cell.width * WIDTH };
    const color = colors(cell, x).fg;
    return drawShape(text, box.x, box.y, color) ?? lettering?.({ ...box, text, size: FONT_SIZE, color, bold, italic });
  };
  return runsIn(all, keyOf).flatMap(({ x, cells }) => {
    const text = cells.map((cell) => cell.text).join('');
    if (text.trim() === '') return [];
    const shared = attributes(cells[0], x);
    const isAlone = shared.includes(' x=');
    const places = cells.map((_, index) => rounded((x + index / (glyph?.x ?? 1)) * WIDTH));
    const positions = isAlone ? '' : ` x="${places.join(' ')}"`;
    const drawn =
      (isAlone && drawAlone(cells[0], x)) ||
      `<text ${shared}${positions} y="${y * HEIGHT + BASELINE}">${escapeXml(text)}</text>`;
    const element = glyph && !FILLS_CELL.test(text) ? scaled(drawn, glyph, x + cells[0].width / 2, y + 0.5) : drawn;
    const anchor = anchorOf(cells[0]);
    return [anchor ? `${anchor}${element}</a>` : element];
  });
}

function scaled(element: string, { x, y }: GlyphScale, column: number, row: number): string {
  const matrix = [x, 0, 0, y, column * WIDTH * (1 - x), row * HEIGHT * (1 - y)];
  return `<g transform="matrix(${matrix.map((value) => rounded(value, 4)).join(' ')})">${element}</g>`;
}

function rounded(value: number, digits = 1): number {
  return Number(value.toFixed(digits));
}

/** Any other scheme, such as `javascript:` or `file:`, would let a program's output act for whoever opens the picture. */
function anchorOf({ link }: Cell): string {
  return link && /^https?:\/\/\P{Cc}+$/iu.test(link) ? `<a href="${escapeXml(link)}">` : '';
}

/** The SVG paths of the lines under and through a row's text. */
function decorations({ cells: all, colors, palette }: PaintedRow, y: number): string[] {
  const ofText = (cell: Cell, x: number): string => colors(cell, x).fg;
  const ofUnderline = (cell: Cell, x: number): string =>
    cell.underlineColor ? toHex(cell.underlineColor, palette) : ofText(cell, x);
  const draw = ({ isOn, offset, wavy, dashes }: Stroke, colorOf: typeof ofText): string[] =>
    runsIn(all, (cell, x) => (isOn(cell) ? colorOf(cell, x) : '')).map(({ x, key, cells }) => {
      const path = wavy
        ? `q${WIDTH / 4} -3 ${WIDTH / 2} 0t${WIDTH / 2} 0`.repeat(cells.length)
        : `h${cells.length * WIDTH}`;
      const pattern = dashes ? ` stroke-dasharray="${dashes}"` : '';
      return `<path d="M${x * WIDTH} ${y * HEIGHT + offset}${path}" fill="none" stroke="${key}"${pattern}/>`;
    });
  return [...UNDERLINES.flatMap((line) => draw(line, ofUnderline)), ...draw(STRIKE, ofText)];
}
