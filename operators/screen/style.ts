import { codeOfColor, codesOfFlags, DASHED, DIM, DIRECT, DOTTED, INDEXED } from '../escapes/pen.js';

/**
 * `black` to `white` and `bright black` to `bright white` for the indexes 0 to 15, the number as a string for 16 to 255,
 * and `#rrggbb` for a direct colour.
 */
export type Color = string;

export interface Style {
  /** Undefined for the terminal's default. */
  readonly fg: Color | undefined;
  readonly bg: Color | undefined;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: false | 'single' | 'double' | 'curly' | 'dotted' | 'dashed';
  /** Undefined where an underline has the text's colour. */
  readonly underlineColor: Color | undefined;
  readonly dim: boolean;
  /** The URI of an OSC 8 link, as the program gave it. */
  readonly link: string | undefined;
  readonly blink: boolean;
  readonly inverse: boolean;
  readonly hidden: boolean;
  readonly strike: boolean;
}

/** The part of a style that few cells have. */
export interface Extras {
  readonly underlineColor: number;
  readonly link: string | undefined;
}

/** The flags and the colours are those of a `Pen`. */
export type PackedStyle = readonly [flags: number, fg: number, bg: number, extras?: Extras];

export const FLAG = { bold: 1, italic: 8, blink: 16, inverse: 32, hidden: 64, strike: 128 } as const;
export const UNDERLINE_SHIFT = 1;

const BASE_COLORS = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];
export const COLOR_NAMES: readonly Color[] = [...BASE_COLORS, ...BASE_COLORS.map((name) => `bright ${name}`)];
const UNDERLINES = [false, 'single', 'double', 'curly'] as const;

export function unpackStyle([flags, fg, bg, extras]: PackedStyle): Style {
  return {
    fg: colorName(fg),
    bg: colorName(bg),
    bold: (flags & FLAG.bold) !== 0,
    italic: (flags & FLAG.italic) !== 0,
    underline: flags & DOTTED ? 'dotted' : flags & DASHED ? 'dashed' : UNDERLINES[(flags >> UNDERLINE_SHIFT) & 3],
    underlineColor: colorName(extras?.underlineColor ?? 0),
    dim: (flags & DIM) !== 0,
    link: extras?.link,
    blink: (flags & FLAG.blink) !== 0,
    inverse: (flags & FLAG.inverse) !== 0,
    hidden: (flags & FLAG.hidden) !== 0,
    strike: (flags & FLAG.strike) !== 0,
  };
}

/** The escape sequences that set the pen to exactly this style. */
export function styleSequence([flags, fg, bg]: PackedStyle): string {
  return `\x1b[${['0', ...codesOfFlags(flags)].join(';')}m\x1b[${codeOfColor(38, fg)};${codeOfColor(48, bg)}m`;
}

function colorName(color: number): Color | undefined {
  const value = color & 0xffffff;
  if (color & DIRECT) return `#${value.toString(16).padStart(6, '0')}`;
  return color & INDEXED ? (COLOR_NAMES[value] ?? String(value)) : undefined;
}
