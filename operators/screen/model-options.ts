import type { Palette } from '../escapes/palette.js';
import type { Measure } from '../model/widths.js';
import type { Size } from './geometry.js';

/** The options of the built-in emulator, checked and with their defaults filled in. */
export interface ModelOptions extends Size {
  readonly scrollback: number;
  readonly measure: Measure;
  readonly measuresClusters: boolean;
  readonly theme: Palette;
  readonly checksums: boolean;
  readonly takesShortcuts: boolean;
}
