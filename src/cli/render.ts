import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { onFile } from '../../drivers/errors.js';
import type { Size } from '../../drivers/size.js';
import { pickOptions } from '../../operators/options.js';
import { toAnimatedSvg } from '../pictures/animations/animated-svg.js';
import { TIMING_OPTIONS } from '../pictures/animations/film.js';
import { toGif } from '../pictures/animations/gif.js';
import { PictureFile } from '../pictures/picture-file.js';
import { PICTURE_OPTIONS } from '../pictures/svg/svg.js';
import { withTimes } from '../recordings/from-recording.js';
import { framesOfTimed } from '../recordings/recording-frames.js';
import { type PictureFlags, toPictureOptions } from './picture-flags.js';
import { statusLine } from './status-line.js';

interface RenderFlags extends PictureFlags {
  readonly speed?: number;
  readonly maxPause?: number;
  readonly timing?: string;
  readonly size?: Size;
}

export async function render(recording: string, out: string, flags: RenderFlags): Promise<number> {
  const file = new PictureFile(out, ['.svg', '.gif']);
  onFile(`write ${JSON.stringify(out)}`, 'Name a file in a writable folder.', () =>
    accessSync(dirname(out), constants.W_OK),
  );
  const { speed, maxPause, size, timing } = flags;
  const picture = toPictureOptions(flags);
  const status = statusLine();
  const options = {
    ...picture,
    speed,
    maxPauseMs: maxPause && maxPause * 1000,
    onProgress: (done: number) => status(`Rendering: ${Math.floor(done * 100)}%`),
    onWarning(message: string): void {
      status('');
      picture.onWarning?.(message);
    },
  };
  const inputs$ = withTimes(recording === '-' ? undefined : recording, 'ptyrx render', {
    size,
    timing,
    onWarning: options.onWarning,
  });
  const frames$ = framesOfTimed(inputs$, { ...size, theme: picture.theme });
  status('Reading the recording');
  const svgOptions = pickOptions(options, [...PICTURE_OPTIONS, ...TIMING_OPTIONS]);
  const rendering = file.ending === '.gif' ? toGif(frames$, options) : toAnimatedSvg(frames$, svgOptions);
  const animation = await rendering.finally(() => status(''));
  file.write(animation);
  return 0;
}
