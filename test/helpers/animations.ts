import { GifReader } from 'omggif';
import { render } from './streams.js';

/** Frames from `{ atMs: output }`. Each output is drawn on a new screen. */
export function framesOf(outputs, size = { cols: 12, rows: 3 }) {
  return Object.entries(outputs).map(([atMs, output]) => ({
    atMs: Number(atMs),
    screen: render(`\x1b[?25l${output}`, size),
  }));
}

/** What another decoder makes of a GIF: each frame's own area, its delay, and the whole picture after it. */
export function decoded(gif) {
  const reader = new GifReader(gif);
  const canvas = Buffer.alloc(reader.width * reader.height * 4);
  return Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, canvas);
    const { x, y, width, height, delay } = reader.frameInfo(index);
    return { area: { x, y, width, height }, delayMs: delay * 10, pixels: Buffer.from(canvas) };
  });
}
