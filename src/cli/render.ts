import { accessSync, constants, existsSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { onFile } from '../../drivers/errors.js';
import type { Size } from '../../drivers/size.js';
import { pickOptions } from '../../operators/options.js';
import { toAnimatedSvg } from '../pictures/animations/animated-svg.js';
import { TIMING_OPTIONS } from '../pictures/animations/film.js';
import { toGif } from '../pictures/animations/gif.js';
import { PICTURE_OPTIONS } from '../pictures/svg/svg.js';
import { withTimes } from '../recordings/from-recording.js';
import { framesOfTimed } from '../recordings/recording-frames.js';
import { type PictureFlags, toPictureOptions } from './picture-flags.js';

interface RenderFlags extends PictureFlags {
  readonly speed?: number;
  readonly maxPause?: number;
  readonly size?: Size;
}

export async function render(recording: string, out: string, flags: RenderFlags): Promise<number> {
  const ending = extname(out).toLowerCase();
  if (ending !== '.svg' && ending !== '.gif')
    throw new RangeError(
      `The animation's name must end in .svg or .gif, but got ${JSON.stringify(out)}. For a still picture, use \`ptyrx screen\`.`,
    );
  writing(out, () => accessSync(dirname(out), constants.W_OK));
  const { speed, maxPause, size } = flags;
  const frames$ = framesOfTimed(withTimes(recording === '-' ? undefined : recording, 'ptyrx render'), size ?? {});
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
  status('Reading the recording');
  const svgOptions = pickOptions(options, [...PICTURE_OPTIONS, ...TIMING_OPTIONS]);
  const rendering = ending === '.gif' ? toGif(frames$, options) : toAnimatedSvg(frames$, svgOptions);
  const animation = await rendering.finally(() => status(''));
  writeWhole(existsSync(out) ? realpathSync(out) : out, animation);
  return 0;
}

/** Only on a terminal, where each text replaces the last. */
function statusLine(): (text: string) => void {
  let shown = '';
  return (text) => {
    if (process.stderr.isTTY && text !== shown) process.stderr.write(`\r\x1b[K${text}`);
    shown = text;
  };
}

/** A failure leaves the old file, or none. */
function writeWhole(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${process.pid}.part`;
  try {
    writing(path, () => {
      writeFileSync(partial, content);
      renameSync(partial, path);
    });
  } finally {
    rmSync(partial, { force: true });
  }
}

function writing(path: string, action: () => void): void {
  onFile(`write ${JSON.stringify(path)}`, 'Name a file in a writable folder.', action);
}
