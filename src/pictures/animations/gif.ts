import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkOptions } from '../../../operators/options.js';
import { PNG_OPTIONS, zoomOf } from '../raster/png.js';
import { loadOptional, type PngOptions, Rasterizer } from '../raster/rasterizer.js';
import type { Stage } from '../svg/stage.js';
import { PADDING, SvgCanvas } from '../svg/svg-canvas.js';
import { BAR_HEIGHT, drawTitleBar } from '../svg/title-bar.js';
import { type AnimationOptions, Film, type Frames, type Shot, TIMING_OPTIONS } from './film.js';
import { GifFrames } from './gif-frames.js';
import { GifPalette } from './gif-palette.js';
import type { Gifenc } from './gifenc.js';
import { Tiles } from './tiles.js';

export interface GifOptions extends AnimationOptions, PngOptions {}

const MAX_SIDE = 4096;
/** This counts all frames together. */
const MAX_PIXELS = 3e9;

/**
 * A GIF that plays the frames in a loop. It needs the optional packages `@resvg/resvg-js` and `gifenc`, and has the fonts
 * of `toPng`.
 *
 * @example
 * writeFileSync('demo.gif', await toGif(framesOfRecording('demo.cast'), { speed: 2 }));
 */
export async function toGif(frames: Frames, options: GifOptions = {}): Promise<Uint8Array> {
  checkOptions('toGif', options, [...PNG_OPTIONS, ...TIMING_OPTIONS]);
  const rasterizer = new Rasterizer('GIF', options, zoomOf(options));
  return gifOf(await Film.of(frames, options), rasterizer, options);
}

export async function gifOf(
  film: Film,
  rasterizer: Rasterizer,
  options: GifOptions,
  stage?: Stage,
): Promise<Uint8Array> {
  const { font, titleBar = false, onProgress = () => {} } = options;
  const zoom = zoomOf(options);
  const gifenc = loadOptional('GIF', 'gifenc') as Gifenc;
  const tiles = new Tiles(zoom, rasterizer.lettering, stage);
  const [padding, barHeight] = [Math.round(PADDING * zoom), titleBar === false ? 0 : Math.round(BAR_HEIGHT * zoom)];
  const { x: left, y: top } = stage?.corner ?? { x: padding, y: barHeight + padding };
  const width = stage?.look.width ?? film.size.cols * tiles.width + 2 * padding;
  const height = stage?.look.height ?? film.size.rows * tiles.height + 2 * padding + barHeight;
  checkSize(width, height, film.length);

  const shots = await film.shoot(
    (...row) => tiles.ofRow(...row),
    (done) => onProgress(0.2 * done),
  );
  const canvas = stage ?? new SvgCanvas(film.size, font, false);
  const rgba = await tiles.render(rasterizer, canvas.font, (done) => onProgress(0.2 + 0.2 * done));
  /** The pixels from the top of the picture, as far as there is more to them than the backdrop. */
  const drawSurroundings = async ({ title = '', palette, backdrop }: Shot<unknown>): Promise<Uint8Array> => {
    if (stage) return (await rasterizer.render(stage.document(stage.surroundings(backdrop)))).pixels;
    if (barHeight === 0) return new Uint8Array();
    const box = `width="${width}" height="${barHeight}" viewBox="0 0 ${canvas.width} ${BAR_HEIGHT}" preserveAspectRatio="none"`;
    const bar = drawTitleBar(title, 0, 0, canvas.width, palette, rasterizer.lettering).join('');
    return (await rasterizer.render(`<svg xmlns="http://www.w3.org/2000/svg" ${box} ${canvas.font}>${bar}</svg>`))
      .pixels;
  };
  const first = await drawSurroundings(shots[0]);
  const plain = [
    ...shots.map(({ backdrop }) => backdrop),
    ...(stage?.look.fill.startsWith('#') ? [stage.look.fill] : []),
    ...[...tiles.colors].sort((a, b) => b[1] - a[1]).map(([color]) => color),
  ];
  // gifenc reads the whole of a view's buffer, so this must be one of its own.
  const palette = new GifPalette(gifenc, plain, new Uint8Array(Buffer.concat([rgba, first])));
  const indexes = palette.indexesOf(rgba);

  const gif = new GifFrames(gifenc.GIFEncoder(), palette.colors, width, height);
  const drawTile = (tile: number, x: number, y: number): void => {
    const corner = (top + y * tiles.height) * width + left + x * tiles.width;
    for (let line = 0, from = tile * tiles.width * tiles.height; line < tiles.height; line++) {
      for (let at = 0; at < tiles.width; at++) gif.pixels[corner + line * width + at] = indexes[from++];
    }
  };
  for (const [index, shot] of shots.entries()) {
    const last = hasSameSurroundings(shots[index - 1], shot) ? shots[index - 1] : undefined;
    if (!last) gif.pixels.fill(palette.indexOf(shot.backdrop));
    if (!last) gif.pixels.set(palette.indexesOf(index === 0 ? first : await drawSurroundings(shot)));
    for (const [y, row] of shot.rows.entries()) {
      if (row === last?.rows[y]) continue;
      for (let x = 0; x < row.length; x++) if (row[x] !== last?.rows[y][x]) drawTile(row[x], x, y);
    }
    // A GIF counts in hundredths of a second. Rounding the times, and not the delays, keeps it from drifting.
    gif.write(10 * (Math.round((shots[index + 1]?.atMs ?? film.durationMs) / 10) - Math.round(shot.atMs / 10)));
    onProgress(0.4 + (0.6 * (index + 1)) / shots.length);
    await nextTurn();
  }
  rasterizer.warnOfMissing();
  return gif.finish();
}

export function checkSize(width: number, height: number, frames: number): void {
  if (Math.max(width, height) > MAX_SIDE)
    throw new RangeError(
      `A GIF can be ${MAX_SIDE} pixels wide and high, but this one is ${width}x${height}. Use a smaller font, or SVG.`,
    );
  const most = Math.floor(MAX_PIXELS / (width * height));
  if (frames > most)
    throw new RangeError(
      `A GIF of ${width}x${height} can have ${most} frames, but this one has ${frames}. Raise the speed (--speed), or use a smaller font, or SVG.`,
    );
}

function hasSameSurroundings(one: Shot<Uint16Array> | undefined, other: Shot<Uint16Array>): boolean {
  const isSameSize = one?.rows.length === other.rows.length && one.rows[0].length === other.rows[0].length;
  return isSameSize && one.backdrop === other.backdrop && one.title === other.title && one.palette === other.palette;
}
