import { DYNAMIC_COLORS } from '../escapes/colors.js';
import { type ColorSlot, colorIn, type Palette } from '../escapes/palette.js';

/** With 16 bits to a channel, and the terminator that the query had. */
export function reportColor(palette: Palette, slot: ColorSlot, endsWithBell: boolean): string {
  const command = typeof slot === 'number' ? `4;${slot}` : 10 + DYNAMIC_COLORS.indexOf(slot);
  const channels = colorIn(palette, slot).replace(/#(..)(..)(..)/, '$1$1/$2$2/$3$3');
  return `\x1b]${command};rgb:${channels}${endsWithBell ? '\x07' : '\x1b\\'}`;
}
