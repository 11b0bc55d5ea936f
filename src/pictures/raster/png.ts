import { checkOptions } from '../../../operators/options.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { checkedFont, FONT_SIZE } from '../font.js';
import { drawScreen, PICTURE_OPTIONS } from '../svg/svg.js';
import { type PngOptions, Rasterizer } from './rasterizer.js';

export const PNG_OPTIONS = [...PICTURE_OPTIONS, 'scale', 'fontFiles', 'onWarning'] as const;

/**
 * Draws `toSvg(screen, options)`, and needs the optional package `@resvg/resvg-js`. With `dejavu-fonts-ttf` installed it
 * is the same on any machine, but for emoji and what DejaVu lacks. With `@napi-rs/canvas`, the system's fonts give those.
 */
export async function toPng(screen: Screen, options: PngOptions = {}): Promise<Uint8Array> {
  const scale = checkedScale(checkOptions('toPng', options, PNG_OPTIONS));
  const rasterizer = new Rasterizer('PNG', options, zoomOf(options));
  const svg = drawScreen(screen, options, rasterizer.lettering);
  rasterizer.warnOfMissing();
  return (await rasterizer.render(svg, scale)).asPng();
}

/** How many pixels a unit of the SVG takes. */
export function zoomOf(options: PngOptions): number {
  return (checkedScale(options) * (checkedFont(options.font).size ?? FONT_SIZE)) / FONT_SIZE;
}

function checkedScale({ scale = 1 }: PngOptions): number {
  if (scale > 0 && scale <= 8) return scale;
  throw new RangeError(`scale must be more than 0 and at most 8, but got ${scale}.`);
}
