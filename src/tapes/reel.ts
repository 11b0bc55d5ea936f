import { memoized } from '../../drivers/lazy.js';
import type { Screen } from '../../operators/screen/screen.js';
import type { TimedFrame } from '../pictures/animations/film.js';
import type { Settings } from './tape.js';

/** What a tape showed, in the tape's own time. It has at least one frame. */
export interface Footage {
  readonly frames: readonly TimedFrame[];
  readonly endMs: number;
}

/** A cursor that rests is shown for this long, and then hidden for as long. */
const BLINK_MS = 600;

/** One screen for each `stepMs` of the tape, from the loop's offset on. The last frame is never lost between two steps. */
export function reelOf({ frames, endMs }: Footage, stepMs: number, { cursorBlink, loopOffset }: Settings): Screen[] {
  const length = Math.max(1, Math.round(endMs / stepMs));
  const withoutCursor = memoized((screen: Screen) => screen.withoutCursor());
  let [index, movedAtMs] = [0, 0];
  const screens = Array.from({ length }, (_, step) => {
    const nowMs = step * stepMs;
    for (; index + 1 < frames.length && (frames[index + 1].atMs <= nowMs || step === length - 1); index++) {
      const [{ cursor }, next] = [frames[index].screen, frames[index + 1]];
      if (cursor.x !== next.screen.cursor.x || cursor.y !== next.screen.cursor.y) movedAtMs = nowMs;
    }
    const { screen } = frames[index];
    return cursorBlink && (nowMs - movedAtMs) % (2 * BLINK_MS) >= BLINK_MS ? withoutCursor(screen) : screen;
  });
  const first = Math.ceil((loopOffset * length) / 100) % length;
  return [...screens.slice(first), ...screens.slice(0, first)];
}
