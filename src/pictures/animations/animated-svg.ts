import { createHash } from 'node:crypto';
import { memoized } from '../../../drivers/lazy.js';
import { CELL_HEIGHT } from '../../../operators/model/cell-size.js';
import { checkOptions } from '../../../operators/options.js';
import { backdropOf, paintedRow } from '../cell-colors.js';
import type { Stage } from '../svg/stage.js';
import { PICTURE_OPTIONS } from '../svg/svg.js';
import { SvgCanvas } from '../svg/svg-canvas.js';
import { backgrounds, drawCursor, marks, thinCursorOf } from '../svg/svg-cells.js';
import { type AnimationOptions, Film, type Frames, type Shot, TIMING_OPTIONS } from './film.js';

/** A browser parses all of it before it shows anything. */
const MAX_BYTES = 20_000_000;

/**
 * An SVG that plays the frames in a loop, with no script, so it works in an `<img>` and in a README.
 *
 * Each row is defined once. Each line of the screen is a strip with all its rows side by side, and a CSS animation moves
 * the strip so that one of them is in view. Without animation, that is the last.
 *
 * @example
 * const svg = toAnimatedSvg(terminal.frames$, { maxPauseMs: 1000 });
 * await terminal.type('hello');
 * await terminal.close();
 * writeFileSync('demo.svg', await svg);
 */
export async function toAnimatedSvg(frames: Frames, options: AnimationOptions = {}): Promise<string> {
  const film = await Film.of(frames, checkOptions('toAnimatedSvg', options, [...PICTURE_OPTIONS, ...TIMING_OPTIONS]));
  return animatedSvgOf(film, options);
}

export async function animatedSvgOf(film: Film, options: AnimationOptions, stage?: Stage): Promise<string> {
  const drawings: string[] = [];
  let bytes = 0;
  const numberOf = memoized((drawing: string) => {
    bytes += Buffer.byteLength(drawing);
    checkSize(bytes);
    return drawings.push(drawing) - 1;
  });
  const idOf = (elements: readonly string[]): number => numberOf(elements.join(''));
  const blank = idOf([]);
  const shots = await film.shoot((screen, y, palette) => {
    const row = paintedRow(screen, y, palette);
    const cursor = drawCursor(thinCursorOf(screen, y, palette), row, 0);
    return idOf([
      ...backgrounds(row, 0, backdropOf(screen, palette)),
      ...marks(row, 0, undefined, stage?.glyph),
      ...cursor,
    ]);
  }, options.onProgress);

  const canvas = stage ?? new SvgCanvas(film.size, options.font, shots[0].title !== undefined);
  const lines = [
    {
      top: 0,
      idAt: ({ backdrop, title, palette }: Shot<number>) => idOf(canvas.surroundings(backdrop, title, palette)),
    },
    ...Array.from({ length: film.size.rows }, (_, y) => ({
      top: y * CELL_HEIGHT,
      idAt: ({ rows }: Shot<number>) => rows[y] ?? blank,
    })),
  ];
  const changes = lines.map(({ idAt }) => {
    const views = shots.map((shot) => ({ id: idAt(shot), part: shot.atMs / film.durationMs }));
    return views.filter(({ id }, at) => id !== views[at - 1]?.id);
  });
  // Inline SVGs share their page's names, so each name starts with a hash of this film.
  const content = JSON.stringify([drawings, changes, film.durationMs, canvas]);
  const prefix = `p${createHash('sha256').update(content).digest('hex').slice(0, 8)}`;
  const strips = lines.map(({ top }, index) => stripOf(prefix, index, top, canvas.width, changes[index]));
  const style = [
    `.${prefix}{animation:${film.durationMs.toFixed(0)}ms step-end infinite}`,
    ...strips.map(({ css }) => css),
    `@media (prefers-reduced-motion:reduce){.${prefix}{animation-duration:0s}}`,
  ];
  const definitions = drawings.map((drawing, id) => `<g id="${prefix}r${id}">${drawing}</g>`);
  const view = `<rect x="${canvas.left}" y="${canvas.top}" width="${canvas.width}" height="${canvas.height}"/>`;
  const svg = canvas.document([
    `<style>${style.join('')}</style>`,
    `<defs><clipPath id="${prefix}view">${view}</clipPath>${definitions.join('')}</defs>`,
    `<g clip-path="url(#${prefix}view)">`,
    ...strips.map(({ svg }) => svg),
    '</g>',
  ]);
  checkSize(Buffer.byteLength(svg));
  return svg;
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES)
    throw new RangeError(
      `An animated SVG can take ${MAX_BYTES / 1e6} MB, and this one is larger. Raise the speed (--speed), record less, or use GIF.`,
    );
}

/** `part` is when in the film a row comes into view, from 0 to 1. */
function stripOf(
  prefix: string,
  line: number,
  top: number,
  width: number,
  changes: readonly { id: number; part: number }[],
): { css: string; svg: string } {
  const name = `${prefix}line${line}`;
  const ids = [...new Set(changes.map(({ id }) => id).reverse())];
  const offsets = new Map(ids.map((id, place) => [id, place * width]));
  const uses = ids.map((id) => `<use href="#${prefix}r${id}" x="${offsets.get(id)}" y="${top}"/>`).join('');
  if (ids.length === 1) return { css: '', svg: uses };
  const keys = changes.map(
    ({ id, part }) => `${Number((part * 100).toFixed(4))}%{transform:translate(-${offsets.get(id)}px)}`,
  );
  return {
    css: `#${name}{animation-name:${name}}@keyframes ${name}{${keys.join('')}}`,
    svg: `<g id="${name}" class="${prefix}">${uses}</g>`,
  };
}
