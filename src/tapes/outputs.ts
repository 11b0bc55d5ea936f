import { readdirSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { findProgram } from '../../drivers/process/find-program.js';
import type { Screen } from '../../operators/screen/screen.js';
import { animatedSvgOf } from '../pictures/animations/animated-svg.js';
import { Film, MAX_MINUTES } from '../pictures/animations/film.js';
import { checkSize, gifOf } from '../pictures/animations/gif.js';
import { FONT_SIZE } from '../pictures/font.js';
import { PictureFile } from '../pictures/picture-file.js';
import { Rasterizer } from '../pictures/raster/rasterizer.js';
import { type Look, Stage } from '../pictures/svg/stage.js';
import { drawScreen } from '../pictures/svg/svg.js';
import { checkAt, checkLook, lookOf } from './look.js';
import { pausesOf } from './parse.js';
import { type Footage, reelOf } from './reel.js';
import { type Action, formatPlace, type Settings, type Tape, TapeError } from './tape.js';
import { toVideo, VIDEO_ENDINGS } from './video.js';

/** Browsers slow down a GIF whose frames are shorter. */
const SHORTEST_MS = 20;
const ENDINGS = ['.gif', '.svg', '.png', ...VIDEO_ENDINGS];
const TEXT_ENDINGS = ['.cast', '.txt', '.ascii', '.test'];
const FRAME_NAME = /^frame-\d{5,}\.png$/;

/** Refuses, before anything runs, the pictures that could not be made. */
export function checkOutputs(tape: Tape): void {
  const { file, settings, settingsAt, outputs, actions } = tape;
  checkLook(tape);
  const look = checkAt(settingsAt.marginFill ?? { file, line: 1, column: 1 }, () => lookOf(settings));
  const isTooLong = shownMsOf(actions) / settings.playbackSpeed > MAX_MINUTES * 60_000;
  for (const { path, at } of outputs.filter(({ path }) => !TEXT_ENDINGS.includes(endingOf(path)))) {
    if (!ENDINGS.includes(endingOf(path)))
      throw new TapeError(
        at,
        `An Output ends in ${[...ENDINGS, ...TEXT_ENDINGS].join(', ')} or /, but this is "${path}".`,
      );
    if (isTooLong)
      throw new TapeError(
        at,
        `A film can last ${MAX_MINUTES} minutes. Raise PlaybackSpeed, or Hide a part of the tape.`,
      );
  }
  let rasterizer: Rasterizer | undefined;
  for (const { path, at } of [...outputs, ...actions.filter((action) => action.type === 'screenshot')]) {
    const ending = endingOf(path);
    if (VIDEO_ENDINGS.includes(ending) && !findProgram('ffmpeg'))
      throw new TapeError(
        at,
        `${ending} files need ffmpeg. Run \`sudo apt install ffmpeg\` or \`brew install ffmpeg\`.`,
      );
    if (ending === '.svg' || TEXT_ENDINGS.includes(ending)) continue;
    if (ending !== '.png') checkAt(at, () => checkSize(look.width, look.height, 1));
    rasterizer = checkAt(at, () => rasterizerOf(ending === '.png' ? 'PNG' : 'GIF', look));
  }
  if (settingsAt.fontFamily && look.fontFamilies.length > 0 && rasterizer?.findsAny(look.fontFamilies) === false)
    console.error(`${formatPlace(settingsAt.fontFamily)}: This font is not installed, so the default one is used.`);
}

/** The least that the film will last, since waits add to it. */
function shownMsOf(actions: readonly Action[]): number {
  let [ms, isHidden] = [0, false];
  for (const action of actions) {
    if (action.type === 'hide' || action.type === 'show') isHidden = action.type === 'hide';
    if (!isHidden) ms += pausesOf(action);
  }
  return ms;
}

export async function writeScreenshot(path: string, screen: Screen, settings: Settings): Promise<void> {
  const [file, look] = [new PictureFile(path, ['.png', '.svg']), lookOf(settings)];
  if (file.ending === '.svg')
    return file.write(drawScreen(screen, {}, undefined, new Stage(screen, look)), { makesFolder: true });
  const rasterizer = rasterizerOf('PNG', look);
  file.write(await pngOf(screen, look, rasterizer), { makesFolder: true });
  rasterizer.warnOfMissing();
}

/** As in VHS, a path that ends in `/` or `.png` is a folder of frames. */
export async function writeOutput(
  path: string,
  footage: Footage,
  settings: Settings,
  onProgress: (done: number) => void = () => {},
): Promise<void> {
  const look = lookOf(settings);
  const { framerate, playbackSpeed } = settings;
  const reel = (frameMs: number): Screen[] => reelOf(footage, frameMs * playbackSpeed, settings);
  if (endingOf(path) === '.png') return writeFrames(path, reel(1000 / framerate), look, onProgress);

  const file = new PictureFile(path, ENDINGS);
  const frameMs = Math.max(SHORTEST_MS, 1000 / framerate);
  const frames = reel(frameMs).map((screen, index) => ({ screen, atMs: index * frameMs }));
  const film = await Film.of(frames, {}, frames.length * frameMs);
  const stage = new Stage(film.size, look);
  if (file.ending === '.svg')
    return file.write(await animatedSvgOf(film, { onProgress }, stage), { makesFolder: true });
  const share = file.ending === '.gif' ? 1 : 0.1;
  const gif = await gifOf(film, rasterizerOf('GIF', look), { onProgress: (done) => onProgress(share * done) }, stage);
  const onEncoded = (done: number): void => onProgress(share + (1 - share) * done);
  const content = file.ending === '.gif' ? gif : await toVideo(gif, file.ending, film.durationMs, settings, onEncoded);
  file.write(content, { makesFolder: true });
}

async function writeFrames(
  folder: string,
  screens: Screen[],
  look: Look,
  onProgress: (done: number) => void,
): Promise<void> {
  const rasterizer = rasterizerOf('PNG', look);
  const names = screens.map((_, index) => `frame-${String(index + 1).padStart(5, '0')}.png`);
  let png: Uint8Array = new Uint8Array();
  for (const [index, screen] of screens.entries()) {
    if (screen !== screens[index - 1]) png = await pngOf(screen, look, rasterizer);
    new PictureFile(join(folder, names[index]), ['.png']).write(png, { makesFolder: true });
    onProgress((index + 1) / screens.length);
  }
  // The frames of an earlier, longer film would seem to be the end of this one.
  for (const name of readdirSync(folder))
    if (FRAME_NAME.test(name) && Number(name.slice(6, -4)) > names.length) rmSync(join(folder, name));
  rasterizer.warnOfMissing();
}

async function pngOf(screen: Screen, look: Look, rasterizer: Rasterizer): Promise<Uint8Array> {
  return (await rasterizer.render(drawScreen(screen, {}, rasterizer.lettering, new Stage(screen, look)))).asPng();
}

function rasterizerOf(kind: 'PNG' | 'GIF', { fontSize, fontFamilies }: Look): Rasterizer {
  const onWarning = (message: string): void => console.error(message);
  return new Rasterizer(kind, { onWarning }, fontSize / FONT_SIZE, fontFamilies.length > 0);
}

function endingOf(path: string): string {
  return path.endsWith('/') ? '.png' : extname(path).toLowerCase();
}
