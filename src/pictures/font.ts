import { inspect } from 'node:util';
import { checkOptions } from '../../operators/options.js';

export interface Font {
  /** The name of one family. The default ones stay behind it, for a viewer that lacks it. */
  readonly family?: string;
  /** In pixels, from 4 to 128. The whole picture grows with it. */
  readonly size?: number;
}

/** Text to be centred in a box as high as a cell, whose corner is at `x`, `y`. It is one cluster, unless `isPhrase`. */
export interface Label {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly size: number;
  readonly color: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly isPhrase?: boolean;
}

/** Gives an SVG element to stand for a label, or undefined to leave it as text. */
export type Lettering = (label: Label) => string | undefined;

// At this size a typical monospace glyph fills its cell, so that box-drawing characters join.
export const FONT_SIZE = 16.6;

/** A string is a family. */
export function checkedFont(font: string | Font = {}): Font {
  if (typeof font === 'string') return checkedFont({ family: font });
  if (typeof font !== 'object' || font === null)
    throw new RangeError(`font must be a family's name or { family, size }, but got ${inspect(font)}.`);
  const { family, size } = checkOptions('font', font, ['family', 'size']);
  // Without these characters, a name cannot end the CSS string that it is put in.
  if (family !== undefined && !(typeof family === 'string' && /^[^\p{Cc}'"\\,]+$/u.test(family) && family.trim()))
    throw new RangeError(
      `font.family must be one name, without quotes, commas or backslashes, but got ${inspect(family)}.`,
    );
  if (size !== undefined && !(typeof size === 'number' && size >= 4 && size <= 128))
    throw new RangeError(`font.size must be from 4 to 128 pixels, but got ${inspect(size)}.`);
  return font;
}
