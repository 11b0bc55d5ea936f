import type { Cell } from '../../../operators/screen/row.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { trimSpaces } from '../../../operators/screen/strip.js';
import { backdropOf, colorsOfRow } from '../../pictures/cell-colors.js';
import { rowCache } from '../../pictures/row-cache.js';
import { runsIn } from '../../screen/runs.js';
import { toInertJson } from './inert-json.js';
import type { DrawnRun, PictureOf } from './page-data.js';

/** Each row is the JSON of its runs, so equal rows are equal strings. */
export type Picture = PictureOf<string>;

const drawRows = rowCache(drawRow);

export function toPicture(screen: Screen): Picture {
  const { cols, palette, modes } = screen;
  const { x, y, visible, shape } = screen.cursor;
  const color = palette.cursor ?? (modes.inverseScreen ? palette.background : palette.foreground);
  const thinCursor = visible && shape !== 'block' ? { x, y, shape, color } : undefined;
  return { cols, backdrop: backdropOf(screen, palette), cursorRow: y, thinCursor, rows: drawRows(screen) };
}

/** The texts of its runs make up the row's text, so that a copy of the page's screen is `screen.text()`. */
function drawRow(screen: Screen, y: number): string {
  const colors = colorsOfRow(screen, y);
  const backdrop = backdropOf(screen, screen.palette);
  const keyOf = (cell: Cell, x: number): string => {
    if (cell.width === 0) return '';
    const { fg, bg } = colors(cell, x);
    // Anything but ASCII may come from another font, with another advance, so it stands alone on its cell.
    return fg + bg + classesOf(cell) + (cell.text.length === 1 && cell.text <= '~' ? '' : x);
  };
  const end = screen.cellsOfRow(y).findLastIndex(({ text, hidden }) => text !== ' ' && !hidden) + 1;
  const runs = runsIn(screen.cellsOfRow(y), keyOf).map(({ x, cells }): DrawnRun => {
    const { fg, bg } = colors(cells[0], x);
    const whole = cells.map((cell) => (cell.hidden ? ' ' : cell.text)).join('');
    const text = x + cells.length >= end ? trimSpaces(whole) : whole;
    const [columns, classes] = [cells.length * cells[0].width, classesOf(cells[0])];
    return bg === backdrop && classes === '' ? [columns, text, fg] : [columns, text, fg, bg, classes];
  });
  return toInertJson(runs.slice(0, runs.findLastIndex(([, text, , background]) => text !== '' || background) + 1));
}

function classesOf({ bold, italic, strike, underline }: Cell): string {
  const underlined = underline ? ` under ${underline}` : '';
  return `${bold ? ' bold' : ''}${italic ? ' italic' : ''}${strike ? ' strike' : ''}${underlined}`;
}
