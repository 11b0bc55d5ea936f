import type { Palette } from '../../operators/escapes/palette.js';
import { COLOR_NAMES, type Color } from '../../operators/screen/style.js';

export function toHex(color: Color, { indexed }: Palette): string {
  if (color.startsWith('#')) return color;
  return indexed[COLOR_NAMES.includes(color) ? COLOR_NAMES.indexOf(color) : Number(color)];
}
