import { memoized } from '../../../drivers/lazy.js';
import { CELL_HEIGHT } from '../../../operators/model/cell-size.js';
import { checkOptions } from '../../../operators/options.js';
import { backdropOf, paintedRow } from '../cell-colors.js';
import { PICTURE_OPTIONS } from '../svg/svg.js';
import { SvgCanvas } from '../svg/svg-canvas.js';
import { backgrounds, drawCursor, marks, thinCursorOf } from '../svg/svg-cells.js';
import { type AnimationOptions, Film, type Frames, type Shot, TIMING_OPTIONS } from './film.js';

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
  const drawings: string[] = [];
  const numberOf = memoized((drawing: string) => drawings.push(drawing) - 1);
  const idOf = (elements: readonly string[]): number => numberOf(elements.join(''));
  const blank = idOf([]);
  const shots = await film.shoot((screen, y, palette) => {
    const row = paintedRow(screen, y, palette);
    const cursor = drawCursor(thinCursorOf(screen, y, palette), row, 0);
    return idOf([...backgrounds(row, 0, backdropOf(screen, palette)), ...marks(row, 0), ...cursor]);
  }, options.onProgress);

  const canvas = new SvgCanvas(film.size, options.font, shots[0].title !== undefined);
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
  const strips = lines.map(({ top, idAt }, index) => {
    const views = shots.map((shot) => ({ id: idAt(shot), part: shot.atMs / film.durationMs }));
    const changes = views.filter(({ id }, at) => id !== views[at - 1]?.id);
    return stripOf(`line${index}`, top, canvas.width, changes);
  });
  const style = [
    `.strip{animation:${film.durationMs.toFixed(0)}ms step-end infinite}`,
    ...strips.map(({ css }) => css),
    '@media (prefers-reduced-motion:reduce){.strip{animation-duration:0s}}',
  ];
  const definitions = drawings.map((drawing, id) => `<g id="r${id}">${drawing}</g>`);
  return canvas.document([
    `<style>${style.join('')}</style>`,
    `<defs>${definitions.join('')}</defs>`,
    ...strips.map(({ svg }) => svg),
  ]);
}

/** `part` is when in the film a row comes into view, from 0 to 1. */
function stripOf(
  name: string,
  top: number,
  width: number,
  changes: readonly { id: number; part: number }[],
): { css: string; svg: string } {
  const ids = [...new Set(changes.map(({ id }) => id).reverse())];
  const offsets = new Map(ids.map((id, place) => [id, place * width]));
  const uses = ids.map((id) => `<use href="#r${id}" x="${offsets.get(id)}" y="${top}"/>`).join('');
  if (ids.length === 1) return { css: '', svg: uses };
  const keys = changes.map(
    ({ id, part }) => `${Number((part * 100).toFixed(4))}%{transform:translate(-${offsets.get(id)}px)}`,
  );
  return {
    css: `#${name}{animation-name:${name}}@keyframes ${name}{${keys.join('')}}`,
    svg: `<g id="${name}" class="strip">${uses}</g>`,
  };
}
