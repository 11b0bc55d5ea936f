import { UNCHANGED } from './gif-palette.js';
import type { GifWriter, Rgb } from './gifenc.js';

/** Where a frame's position stands in its bytes: after its graphic control extension, and the image separator. */
const POSITION_AT = 9;

/** Writes a picture again and again, and each time stores only the pixels that differ from the time before. */
export class GifFrames {
  /** Palette indexes, to be drawn in between the calls. */
  readonly pixels: Uint8Array;
  private shown: Buffer | undefined;

  constructor(
    private readonly writer: GifWriter,
    private readonly palette: Rgb[],
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8Array(width * height);
  }

  write(delay: number): void {
    const { writer, pixels, width, height } = this;
    const options = { delay, transparentIndex: UNCHANGED, dispose: 1 } as const;
    if (!this.shown) {
      const palette = Array.from({ length: 256 }, (_, index) => this.palette[index] ?? [0, 0, 0]);
      writer.writeFrame(pixels, width, height, { ...options, palette, transparent: false });
      this.shown = Buffer.from(pixels);
      return;
    }
    const shown = this.shown;
    const { left, top, right, bottom } = this.changedArea(shown);
    const patch = new Uint8Array((right - left) * (bottom - top));
    for (let y = top, to = 0; y < bottom; y++) {
      for (let at = y * width + left; at < y * width + right; at++)
        patch[to++] = pixels[at] === shown[at] ? UNCHANGED : pixels[at];
    }
    shown.set(pixels.subarray(top * width, bottom * width), top * width);
    const start = writer.bytesView().length;
    writer.writeFrame(patch, right - left, bottom - top, { ...options, transparent: true });
    // gifenc has no option for the position, and writes 0, 0.
    writer.bytesView().set([left & 255, left >> 8, top & 255, top >> 8], start + POSITION_AT);
  }

  finish(): Uint8Array {
    this.writer.finish();
    return this.writer.bytesView();
  }

  /** One pixel, if nothing has changed. */
  private changedArea(shown: Buffer): { left: number; top: number; right: number; bottom: number } {
    const { pixels, width, height } = this;
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let y = 0, start = 0; y < height; y++, start += width) {
      if (shown.compare(pixels, start, start + width, start, start + width) === 0) continue;
      let [first, end] = [0, width];
      while (pixels[start + first] === shown[start + first]) first++;
      while (pixels[start + end - 1] === shown[start + end - 1]) end--;
      [left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), Math.max(right, end), y + 1];
    }
    return bottom === 0 ? { left: 0, top: 0, right: 1, bottom: 1 } : { left, top, right, bottom };
  }
}
