import { checkOptions, pickOptions } from '../../../operators/options.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { PICTURE_OPTIONS, toSvg } from '../svg/svg.js';
import { titleOf } from '../svg/title-bar.js';
import { type PngOptions, Rasterizer } from './rasterizer.js';

export const PNG_OPTIONS = [...PICTURE_OPTIONS, 'scale', 'fontFiles', 'onWarning'] as const;

/**
 * Draws `toSvg(screen, options)`, and needs the optional package `@resvg/resvg-js`. With `dejavu-fonts-ttf` installed it
 * uses none of the system's fonts, so the picture is the same on any machine.
 */
export async function toPng(screen: Screen, options: PngOptions = {}): Promise<Uint8Array> {
  const scale = checkedScale(checkOptions('toPng', options, PNG_OPTIONS));
  const svg = toSvg(screen, pickOptions(options, PICTURE_OPTIONS));
  const rasterizer = new Rasterizer('PNG', options);
  const rows = screen.strips().map(({ row }) => row.asSeen.text);
  rasterizer.check([...rows, titleOf(screen, options.titleBar)].join(''));
  return (await rasterizer.render(svg, scale)).asPng();
}

export function checkedScale({ scale = 1 }: PngOptions): number {
  if (scale > 0 && scale <= 8) return scale;
  throw new RangeError(`scale must be more than 0 and at most 8, but got ${scale}.`);
}
