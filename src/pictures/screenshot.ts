import { checkOptions, pickOptions } from '../../operators/options.js';
import { masked } from '../screen/mask.js';
import { IDLE_OPTIONS, type IdleOptions, idleScreen } from '../screen/screen-owner.js';
import { type Method, stepOf, stepsOf } from '../screen/waits/steps.js';
import { PictureFile } from './picture-file.js';
import { PNG_OPTIONS, toPng } from './raster/png.js';
import type { PngOptions } from './raster/rasterizer.js';
import { PICTURE_OPTIONS, toSvg } from './svg/svg.js';

export interface ScreenshotOptions extends IdleOptions, PngOptions {}

/** The method `screenshot` of a `Terminal` and of a `Shell`. */
export function takeScreenshot(owner: { screenshot: Method }, path: string, given?: ScreenshotOptions): Promise<void> {
  const steps = stepsOf(owner);
  return steps.step(stepOf('wait', owner.screenshot, JSON.stringify(path)), async () => {
    const options = { quietMs: 300, ...checkOptions('screenshot', given, [...IDLE_OPTIONS, ...PNG_OPTIONS]) };
    const file = new PictureFile(path, ['.svg', '.png']);
    const screen = steps.secrets.forKeeping(masked(await idleScreen(steps, options), options.mask));
    const picture =
      file.ending === '.svg'
        ? toSvg(screen, pickOptions(options, PICTURE_OPTIONS))
        : await toPng(screen, pickOptions(options, PNG_OPTIONS));
    file.write(picture, { makesFolder: true });
  });
}
