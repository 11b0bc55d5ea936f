/** The colours of a terminal, each as `#rrggbb`. */
export interface Palette {
  readonly foreground: string;
  readonly background: string;
  /** Undefined until a program sets it. The cursor then has the colour of the text under it. */
  readonly cursor: string | undefined;
  /** All 256, by index. */
  readonly indexed: readonly string[];
}

export type ColorSlot = number | 'foreground' | 'background' | 'cursor';

const NAMED = [
  ...['#000000', '#d64545', '#3fae5a', '#c9a227', '#3a6fd8', '#b052c0', '#2aa6b3', '#c8cad0'],
  ...['#6b7079', '#ff6f6f', '#66dd83', '#f5d65a', '#77a4ff', '#dd8bec', '#5fdce8', '#ffffff'],
];
/** xterm's 6x6x6 cube, from index 16, and then its 24 greys. */
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
const FIRST_GREY = 232;

export const DEFAULT_PALETTE: Palette = Object.freeze({
  foreground: '#d8dade',
  background: '#16181d',
  cursor: undefined,
  indexed: Object.freeze(Array.from({ length: 256 }, (_, index) => NAMED[index] ?? computedColor(index))),
});

export function colorIn(palette: Palette, slot: ColorSlot): string {
  return typeof slot === 'number' ? palette.indexed[slot] : (palette[slot] ?? palette.foreground);
}

/** Without a colour, the slot gets its default back. `indexed` stands for all 256. */
export function withColor(palette: Palette, defaults: Palette, slot: ColorSlot | 'indexed', color?: string): Palette {
  if (typeof slot !== 'number') return Object.freeze({ ...palette, [slot]: color ?? defaults[slot] });
  const indexed = [...palette.indexed];
  indexed[slot] = color ?? defaults.indexed[slot];
  return Object.freeze({ ...palette, indexed: Object.freeze(indexed) });
}

export function isLight({ background }: Palette): boolean {
  const [red, green, blue] = Buffer.from(background.slice(1), 'hex');
  // The weights of Rec. 601.
  return 0.299 * red + 0.587 * green + 0.114 * blue > 127;
}

function computedColor(index: number): string {
  const levels = [36, 6, 1].map((step) =>
    index >= FIRST_GREY ? 8 + 10 * (index - FIRST_GREY) : CUBE_LEVELS[Math.floor((index - 16) / step) % 6],
  );
  return `#${Buffer.from(levels).toString('hex')}`;
}
