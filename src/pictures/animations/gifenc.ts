// What is used of the package, which has no types of its own. It takes one frame at a time.
// Encoders that keep all frames until the end need 4 MB for each at 120x40.

export type Rgb = number[];

interface FrameOptions {
  readonly palette?: Rgb[];
  /** In milliseconds. */
  readonly delay: number;
  readonly transparent: boolean;
  readonly transparentIndex: number;
  /** 1 leaves the frame in place, for the next one to be drawn over it. */
  readonly dispose: 1;
}

export interface GifWriter {
  writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
  bytesView(): Uint8Array;
  finish(): void;
}

export interface Gifenc {
  GIFEncoder(): GifWriter;
  quantize(rgba: Uint8Array, maxColors: number): Rgb[];
  nearestColorIndex(palette: Rgb[], color: Rgb): number;
}
