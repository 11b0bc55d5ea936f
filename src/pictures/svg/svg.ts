import { type ThemeChoice, themed } from '../../../operators/model/theme.js';
import { checkOptions } from '../../../operators/options.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { backdropOf, paintedRow } from '../cell-colors.js';
import type { Font, Lettering } from '../font.js';
import type { Stage } from './stage.js';
import { SvgCanvas } from './svg-canvas.js';
import { backgrounds, drawCursor, marks, thinCursorOf } from './svg-cells.js';
import { titleOf } from './title-bar.js';

export interface PictureOptions {
  /** By default the terminal's own. */
  readonly theme?: ThemeChoice;
  /** A string is a family. */
  readonly font?: string | Font;
  /** Draws a window's bar with this title, or for `true` with the one that the program has set. */
  readonly titleBar?: boolean | string;
}

export const PICTURE_OPTIONS = ['theme', 'font', 'titleBar'] as const;

/** A picture of a screen. Each character is placed on its cell, so the columns line up in any font. */
export function toSvg(screen: Screen, options?: PictureOptions): string {
  return drawScreen(screen, checkOptions('toSvg', options, PICTURE_OPTIONS));
}

export function drawScreen(
  screen: Screen,
  { theme, font, titleBar }: PictureOptions,
  lettering?: Lettering,
  stage?: Stage,
): string {
  const palette = themed(screen.palette, screen.theme, theme);
  const title = titleOf(screen, titleBar);
  const canvas = stage ?? new SvgCanvas(screen, font, title !== undefined);
  const backdrop = backdropOf(screen, palette);
  const rows = Array.from({ length: screen.rows }, (_, y) => paintedRow(screen, y, palette));
  return canvas.document([
    ...canvas.surroundings(backdrop, title, palette, lettering),
    ...rows.flatMap((row, y) => backgrounds(row, y, backdrop)),
    ...rows.flatMap((row, y) => marks(row, y, lettering, stage?.glyph)),
    ...rows.flatMap((row, y) => drawCursor(thinCursorOf(screen, y, palette), row, y)),
  ]);
}
