import type * as Resvg from '@resvg/resvg-js';
import { PtyrxError } from '../../drivers/errors.js';
import { loadPackage } from '../../drivers/lazy.js';
import type { Screen } from '../../operators/emulate/screen.js';
import { toSvg } from './svg.js';

/** Draws `toSvg(screen)` with the system's fonts. It needs the optional package `@resvg/resvg-js`. */
export async function toPng(screen: Screen, { scale = 1 }: { readonly scale?: number } = {}): Promise<Uint8Array> {
  if (!(scale > 0 && scale <= 8)) throw new RangeError(`scale must be more than 0 and at most 8, but got ${scale}.`);
  const { renderAsync } = loadResvg();
  const image = await renderAsync(toSvg(screen), { fitTo: { mode: 'zoom', value: scale }, logLevel: 'off' });
  return image.asPng();
}

function loadResvg(): typeof Resvg {
  try {
    return loadPackage('@resvg/resvg-js') as typeof Resvg;
  } catch (cause) {
    throw new PtyrxError('PNG pictures need an optional package. Run `npm install @resvg/resvg-js`, or use SVG.', {
      cause,
    });
  }
}
