import type { Gifenc, Rgb } from './gifenc.js';

/** The last of a GIF's 256 colours stands for a pixel that has not changed. */
export const UNCHANGED = 255;
const MAX_EXACT = 128;

/** One palette for a whole film, so that nothing flickers. The plain colours are exact, and the rest is for edges. */
export class GifPalette {
  readonly colors: Rgb[];
  /** By colour, one more than its index. The system provides only the pages that are touched. */
  private readonly known = new Uint8Array(1 << 24);

  /** `plain` has colours as `#rrggbb`, the most important first. */
  constructor(
    private readonly gifenc: Gifenc,
    plain: readonly string[],
    rgba: Uint8Array,
  ) {
    const exact = [...new Set(plain)].slice(0, MAX_EXACT).map(toRgb);
    this.colors = [...exact, ...gifenc.quantize(rgba, UNCHANGED - exact.length)];
  }

  indexOf(color: string): number {
    return this.indexesOf(Uint8Array.of(...toRgb(color), 255))[0];
  }

  indexesOf(rgba: Uint8Array): Uint8Array {
    const indexes = new Uint8Array(rgba.length / 4);
    for (let at = 0; at < rgba.length; at += 4) {
      const color = (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
      this.known[color] ||= this.gifenc.nearestColorIndex(this.colors, [rgba[at], rgba[at + 1], rgba[at + 2]]) + 1;
      indexes[at / 4] = this.known[color] - 1;
    }
    return indexes;
  }
}

function toRgb(color: string): Rgb {
  return [...Buffer.from(color.slice(1), 'hex')];
}
