import { COLOR_NAMES, type Color } from '../../drivers/emulator/style.js';

export const DEFAULT_FOREGROUND = '#d8dade';
export const DEFAULT_BACKGROUND = '#16181d';

const NAMED = [
  ...['#000000', '#d64545', '#3fae5a', '#c9a227', '#3a6fd8', '#b052c0', '#2aa6b3', '#c8cad0'],
  ...['#6b7079', '#ff6f6f', '#66dd83', '#f5d65a', '#77a4ff', '#dd8bec', '#5fdce8', '#ffffff'],
];
/** xterm's 6x6x6 cube, from index 16, and then its 24 greys. */
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const FIRST_GREY = 232;

export function toHex(color: Color): string {
  if (color.startsWith('#')) return color;
  if (COLOR_NAMES.includes(color)) return NAMED[COLOR_NAMES.indexOf(color)];
  const index = Number(color);
  const levels = [36, 6, 1].map((step) =>
    index >= FIRST_GREY ? 8 + 10 * (index - FIRST_GREY) : CUBE_LEVELS[Math.floor((index - 16) / step) % 6],
  );
  return `#${Buffer.from(levels).toString('hex')}`;
}
