import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { FileError, messageOf } from '../../drivers/errors.js';
import type { Screen } from '../../operators/screen/screen.js';
import { type PngOptions, toPng } from './raster/png.js';
import { toSvg } from './svg/svg.js';

/** Refuses a bad name now, and gives the function that writes a screen there. */
export function pictureSaver(path: string, options: PngOptions): (screen: Screen) => Promise<void> {
  const ending = typeof path === 'string' ? extname(path).toLowerCase() : '';
  if (ending !== '.svg' && ending !== '.png')
    throw new RangeError(`A picture's path must end in .svg or .png, but got ${JSON.stringify(path)}.`);
  return async (screen) => {
    const picture = ending === '.svg' ? toSvg(screen, options) : await toPng(screen, options);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, picture);
    } catch (cause) {
      throw new FileError(`Cannot write the picture (${messageOf(cause)}). Name a file in a writable folder.`, {
        cause,
      });
    }
  };
}
