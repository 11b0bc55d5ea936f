import { isDeepStrictEqual } from 'node:util';
import type { Screen } from '../../../operators/screen/screen.js';
import { type Picture, toPicture } from './picture.js';
import { RowPool } from './row-pool.js';

const MAX_FRAMES = 3000;
const MAX_BYTES = 3_000_000;

export interface Frame {
  readonly atMs: number;
  readonly picture: Picture;
}

/** The newest frames, since the end of a run is what explains a failure. */
export class FrameLog {
  readonly frames: Frame[] = [];
  dropped = 0;
  private readonly pool = new RowPool();

  add(screen: Screen, atMs: number): void {
    const { frames } = this;
    const picture = toPicture(screen);
    if (isDeepStrictEqual(picture, frames.at(-1)?.picture)) return;
    frames.push({ atMs, picture: this.pool.hold(picture) });
    while (frames.length > MAX_FRAMES || (frames.length > 1 && this.pool.bytes > MAX_BYTES)) {
      this.pool.release(frames[0].picture);
      frames.shift();
      this.dropped++;
    }
  }
}
