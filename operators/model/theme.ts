import { DEFAULT_PALETTE, type Palette } from '../escapes/palette.js';

/** Each colour is `#rrggbb`. One that is left out is the dark theme's. */
export interface Theme {
  readonly foreground?: string;
  readonly background?: string;
  readonly cursor?: string;
  /** From index 0: black, red, green, yellow, blue, magenta, cyan, white, and then the bright ones. */
  readonly indexed?: readonly string[];
}

export type ThemeChoice = 'dark' | 'light' | Theme;

const LIGHT: Theme = {
  foreground: '#23262d',
  background: '#fcfcfa',
  indexed: [
    ...['#23262d', '#b92b2b', '#1d7a37', '#876400', '#2456bd', '#8f35a0', '#0f7480', '#b4b7be'],
    ...['#666b74', '#d63c3c', '#238c42', '#9c7500', '#356fe0', '#a948bb', '#148794', '#ffffff'],
  ],
};

export function paletteOf(choice: ThemeChoice = 'dark'): Palette {
  if (choice === 'dark') return DEFAULT_PALETTE;
  const theme = choice === 'light' ? LIGHT : checkedTheme(choice);
  return Object.freeze({
    foreground: theme.foreground ?? DEFAULT_PALETTE.foreground,
    background: theme.background ?? DEFAULT_PALETTE.background,
    cursor: theme.cursor,
    indexed: Object.freeze(DEFAULT_PALETTE.indexed.map((color, at) => theme.indexed?.[at] ?? color)),
  });
}

/** The theme stands in for the terminal's `defaults`, so a colour that the program has changed stays. */
export function themed(palette: Palette, defaults: Palette, choice: ThemeChoice | undefined): Palette {
  if (choice === undefined) return palette;
  const theme = paletteOf(choice);
  const pick = <Slot extends keyof Palette>(slot: Slot): Palette[Slot] =>
    palette[slot] === defaults[slot] ? theme[slot] : palette[slot];
  return {
    foreground: pick('foreground'),
    background: pick('background'),
    cursor: pick('cursor'),
    indexed: palette.indexed.map((color, at) => (color === defaults.indexed[at] ? theme.indexed[at] : color)),
  };
}

function checkedTheme(theme: Theme): Theme {
  if (typeof theme !== 'object' || theme === null || Array.isArray(theme))
    throw new RangeError(`theme must be 'dark', 'light' or an object of colours, but got ${JSON.stringify(theme)}.`);
  const { foreground, background, cursor, indexed = [], ...others } = theme;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw new RangeError(`A theme has foreground, background, cursor and indexed, but no '${unknown}'.`);
  if (!Array.isArray(indexed) || indexed.length > 256)
    throw new RangeError('theme.indexed must be a list of at most 256 colours.');
  const numbered = indexed.map((color, at) => [`indexed[${at}]`, color]).filter(Boolean);
  for (const [name, color] of [...Object.entries({ foreground, background, cursor }), ...numbered]) {
    if (color !== undefined && !(typeof color === 'string' && /^#[\da-f]{6}$/i.test(color)))
      throw new RangeError(`theme.${name} must be a colour such as '#1a2b3c', but got ${JSON.stringify(color)}.`);
  }
  return theme;
}
