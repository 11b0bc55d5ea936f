import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import { colorsOfRow } from '../pictures/cell-colors.js';
import { runsOf } from '../pictures/runs.js';
import { toInertJson } from './inert-json.js';

/** What the page needs to draw a screen. Unlike a `Screen`, it holds no scrollback. */
export interface Picture {
  readonly cols: number;
  readonly backdrop: string;
  /** A block cursor is in the colours of its cell instead. */
  readonly thinCursor: { x: number; y: number; shape: string; color: string } | undefined;
  /** Each is the JSON of its runs, `[x, columns, text, colour, background, classes]`, so equal rows are equal strings. */
  readonly rows: readonly string[];
}

/** By a row's first cell, which screens share for as long as the row is unchanged. */
const drawnRows = new WeakMap<Cell, { palette: Screen['palette']; inverse: boolean; json: string }>();

export function toPicture(screen: Screen): Picture {
  const { cols, palette, modes } = screen;
  const { x, y, visible, shape } = screen.cursor;
  const backdrop = modes.inverseScreen ? palette.foreground : palette.background;
  const color = palette.cursor ?? (modes.inverseScreen ? palette.background : palette.foreground);
  return {
    cols,
    backdrop,
    thinCursor: visible && shape !== 'block' ? { x, y, shape, color } : undefined,
    rows: Array.from({ length: screen.rows }, (_, row) => (row === y ? drawRow : recallRow)(screen, row, backdrop)),
  };
}

function recallRow(screen: Screen, y: number, backdrop: string): string {
  const { palette, modes } = screen;
  const known = drawnRows.get(screen.cell(0, y));
  if (known?.palette === palette && known.inverse === modes.inverseScreen) return known.json;
  const json = drawRow(screen, y, backdrop);
  drawnRows.set(screen.cell(0, y), { palette, inverse: modes.inverseScreen, json });
  return json;
}

function drawRow(screen: Screen, y: number, backdrop: string): string {
  const colors = colorsOfRow(screen, y);
  const keyOf = (cell: Cell, x: number): string => {
    if (cell.width === 0) return '';
    const { fg, bg } = colors(cell, x);
    // Anything but ASCII may come from another font, with another advance, so it stands alone on its cell.
    return fg + bg + classesOf(cell) + (cell.text.length === 1 && cell.text <= '~' ? '' : x);
  };
  const runs = runsOf(screen, y, keyOf).flatMap(({ x, cells }) => {
    const { fg, bg } = colors(cells[0], x);
    const text = cells.map((cell) => (cell.hidden ? ' ' : cell.text)).join('');
    const shown = text.replace(/(?<! ) +$/, '');
    const classes = classesOf(cells[0]);
    if (bg === backdrop && classes === '') return shown ? [[x, cells.length * cells[0].width, shown, fg]] : [];
    return [[x, cells.length * cells[0].width, text, fg, bg, classes]];
  });
  return toInertJson(runs);
}

function classesOf({ bold, italic, strike, underline }: Cell): string {
  const underlined = underline ? ` under ${underline}` : '';
  return `${bold ? ' bold' : ''}${italic ? ' italic' : ''}${strike ? ' strike' : ''}${underlined}`;
}
