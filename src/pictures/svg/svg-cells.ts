import type { Palette } from '../../../operators/escapes/palette.js';
import { CELL_HEIGHT as HEIGHT, CELL_WIDTH as WIDTH } from '../../../operators/model/cell-size.js';
import type { CursorShape } from '../../../operators/model/modes.js';
import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { runsIn } from '../../screen/runs.js';
import { colorsOfRow, type PaintedRow } from '../cell-colors.js';
import { escapeXml } from '../escape-xml.js';
import { decorations } from './svg-lines.js';

const BASELINE = 15;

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
export function marks(row: PaintedRow, y: number): string[] {
  return [...texts(row, y), ...decorations(row, y)];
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

function texts({ cells: all, colors }: PaintedRow, y: number): string[] {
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
  return runsIn(all, keyOf).flatMap(({ x, cells }) => {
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
