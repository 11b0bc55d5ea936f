import type { Palette } from '../../operators/escapes/palette.js';
import type { Cell } from '../../operators/screen/row.js';
import type { Screen } from '../../operators/screen/screen.js';
import { COLOR_NAMES, type Color } from '../../operators/screen/style.js';

/** How much of its own colour faint text keeps. The rest is its background's. */
const FAINTNESS = 0.6;

/** Cells, with all that decides how they are drawn. */
export interface PaintedRow {
  readonly cells: readonly Cell[];
  readonly colors: ReturnType<typeof colorsOfRow>;
  readonly palette: Palette;
}

export function paintedRow(screen: Screen, y: number, palette: Palette): PaintedRow {
  return { cells: screen.cellsOfRow(y), colors: colorsOfRow(screen, y, palette), palette };
}

/** What each cell of a row is painted in, as `#rrggbb`, after inversion, the block cursor and faintness. */
export function colorsOfRow(
  { cursor, modes, palette: own }: Screen,
  y: number,
  palette: Palette = own,
): (cell: Cell, x: number) => { fg: string; bg: string } {
  const blockAt = cursor.visible && cursor.shape === 'block' && cursor.y === y ? cursor.x : undefined;
  return (cell, x) => {
    const ownFg = cell.fg ? toHex(cell.fg, palette) : palette.foreground;
    const ownBg = cell.bg ? toHex(cell.bg, palette) : palette.background;
    const underCursor = blockAt === (cell.width === 0 ? x - 1 : x);
    if (underCursor && palette.cursor) return { fg: ownBg, bg: palette.cursor };
    const [fg, bg] = (cell.inverse !== modes.inverseScreen) !== underCursor ? [ownBg, ownFg] : [ownFg, ownBg];
    return { fg: cell.dim ? fade(fg, bg) : fg, bg };
  };
}

/** The colour around the cells. */
export function backdropOf({ modes }: Screen, palette: Palette): string {
  return modes.inverseScreen ? palette.foreground : palette.background;
}

export function toHex(color: Color, { indexed }: Palette): string {
  if (color.startsWith('#')) return color;
  return indexed[COLOR_NAMES.includes(color) ? COLOR_NAMES.indexOf(color) : Number(color)];
}

function fade(color: string, background: string): string {
  const behind = Buffer.from(background.slice(1), 'hex');
  const mixed = Buffer.from(color.slice(1), 'hex').map((level, at) =>
    Math.round(level * FAINTNESS + behind[at] * (1 - FAINTNESS)),
  );
  return `#${Buffer.from(mixed).toString('hex')}`;
}
