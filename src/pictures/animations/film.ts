import { setImmediate as nextTurn } from 'node:timers/promises';
import { asyncScheduler, distinctUntilChanged, from, identity, map, type ObservableInput } from 'rxjs';
import type { Palette } from '../../../operators/escapes/palette.js';
import { paletteOf, themed } from '../../../operators/model/theme.js';
import type { Size } from '../../../operators/screen/geometry.js';
import { Screen } from '../../../operators/screen/screen.js';
import { retimed } from '../../../operators/time/retimed.js';
import { backdropOf } from '../cell-colors.js';
import { checkedFont } from '../font.js';
import { rowCache } from '../row-cache.js';
import type { PictureOptions } from '../svg/svg.js';
import { titleOf } from '../svg/title-bar.js';

export interface TimedFrame {
  readonly screen: Screen;
  /** Only the differences between the frames' times count. */
  readonly atMs: number;
  /** A recording's own limit on the pause before this frame. `maxPauseMs` takes its place. */
  readonly idleLimitMs?: number;
}

/** A bare screen has the time at which it arrives, so `terminal.frames$` will do. */
export type Frames = ObservableInput<Screen | TimedFrame>;

export interface AnimationOptions extends PictureOptions {
  /** 2 plays twice as fast. */
  readonly speed?: number;
  /** Cuts each pause to this, after `speed`. The default is a recording's idle limit, if it has one. */
  readonly maxPauseMs?: number;
  /** Gets numbers from 0 to 1, once the frames have ended and are being drawn. */
  readonly onProgress?: (done: number) => void;
}

export const TIMING_OPTIONS = ['speed', 'maxPauseMs', 'onProgress'] as const;

/** A frame whose rows have been drawn. */
export interface Shot<Row> {
  readonly atMs: number;
  readonly rows: readonly Row[];
  readonly backdrop: string;
  readonly title: string | undefined;
  readonly palette: Palette;
}

/** 25 frames a second, which every viewer of GIFs keeps up with. */
const SHORTEST_MS = 40;
/** How long the last frame stays before the film starts again. */
const HOLD_MS = 2000;
export const MAX_MINUTES = 10;
/** A cell takes 16 bytes until it is drawn. */
const MAX_CELLS = 6_000_000;
const TO_SHORTEN = 'Raise the speed (--speed), cut the pauses (--max-pause), or record less.';

/** The frames of an animation, with their final times. All limits are checked before anything is drawn. */
export class Film {
  /** The size of the largest frame. */
  readonly size: Size;
  readonly length: number;

  /** With a `durationMs`, the frames have their final times already. */
  static async of(source: Frames, options: AnimationOptions, durationMs?: number): Promise<Film> {
    const { speed = 1, maxPauseMs = Infinity, theme, font } = options;
    for (const [name, value] of Object.entries({ speed, maxPauseMs }))
      if (!(typeof value === 'number' && value > 0))
        throw new RangeError(`${name} must be more than 0, but got ${value}.`);
    paletteOf(theme);
    checkedFont(font);

    const frames: TimedFrame[] = [];
    const seen = new WeakSet<object>();
    let cells = 0;
    const timed$ = from(source).pipe(
      map(toTimedFrame),
      distinctUntilChanged((one, other) => lookAlike(one.screen, other.screen)),
      durationMs === undefined ? retimed({ speed, maxPauseMs, shortestMs: SHORTEST_MS }) : identity,
    );
    await timed$.forEach((frame) => {
      for (const { row } of frame.screen.strips()) {
        cells += seen.has(row) ? 1 : row.cols;
        seen.add(row);
      }
      if (frame.atMs > MAX_MINUTES * 60_000)
        throw new RangeError(`An animation can last ${MAX_MINUTES} minutes, and this one is longer. ${TO_SHORTEN}`);
      if (cells > MAX_CELLS)
        throw new RangeError(
          `An animation can redraw ${MAX_CELLS / 1e6} million cells, and this one has more. Raise the speed (--speed), or record less.`,
        );
      frames.push(frame);
    });
    if (frames.length === 0) throw new RangeError('An animation needs a frame, and there is none.');
    return new Film(frames, options, durationMs ?? (frames.at(-1) as TimedFrame).atMs + HOLD_MS);
  }

  private constructor(
    private readonly frames: TimedFrame[],
    private readonly options: PictureOptions,
    readonly durationMs: number,
  ) {
    const largest = (side: keyof Size): number => frames.reduce((most, { screen }) => Math.max(most, screen[side]), 0);
    this.size = { cols: largest('cols'), rows: largest('rows') };
    this.length = frames.length;
  }

  /** Draws each row that has changed. It lets go of the screens on the way, so it can be called only once. */
  async shoot<Row>(
    draw: (screen: Screen, y: number, palette: Palette) => Row,
    onProgress?: (done: number) => void,
  ): Promise<Shot<Row>[]> {
    const { theme, titleBar } = this.options;
    const palettes = new WeakMap<Palette, Palette>();
    const paletteFor = (screen: Screen): Palette => {
      if (!palettes.has(screen.palette)) palettes.set(screen.palette, themed(screen.palette, screen.theme, theme));
      return palettes.get(screen.palette) as Palette;
    };
    const drawRows = rowCache((screen, y) => draw(screen, y, paletteFor(screen)));
    const shots: Shot<Row>[] = [];
    for (let frame = this.frames.shift(); frame; frame = this.frames.shift()) {
      const { screen, atMs } = frame;
      const palette = paletteFor(screen);
      const title = titleOf(screen, titleBar);
      shots.push({ atMs, rows: drawRows(screen), backdrop: backdropOf(screen, palette), title, palette });
      onProgress?.(shots.length / this.length);
      await nextTurn();
    }
    return shots;
  }
}

function toTimedFrame(frame: Screen | TimedFrame): TimedFrame {
  if (frame instanceof Screen) return { screen: frame, atMs: asyncScheduler.now() };
  if (frame?.screen instanceof Screen && Number.isFinite(frame.atMs)) return frame;
  throw new TypeError('A frame is a Screen, or { screen, atMs }. framesOfRecording(path) gives those of a recording.');
}

/** A redraw that changes nothing does not end a pause. */
function lookAlike(one: Screen, other: Screen): boolean {
  const looks = ({ cursor, modes, title }: Screen): string =>
    [cursor.visible, cursor.shape, modes.inverseScreen, title].join();
  return one.palette === other.palette && looks(one) === looks(other) && one.looksLike(other);
}
