import { COLOR_NAMES, type Color } from '../../../operators/screen/style.js';

/** A cell's name for a colour that a test has written. `undefined` is the terminal's default. */
export function toColor(key: string, given: unknown): Color | undefined {
  if (given === undefined || given === 'default') return undefined;
  const text = typeof given === 'string' || typeof given === 'number' ? String(given).toLowerCase() : '';
  if (/^\d{1,3}$/.test(text) && Number(text) < 256) return COLOR_NAMES[Number(text)] ?? String(Number(text));
  if (/^#[\da-f]{6}$/.test(text)) return text;
  if (/^#[\da-f]{3}$/.test(text)) return text.replace(/[\da-f]/g, '$&$&');
  // chalk says `gray`, `redBright` and `bgRed`.
  const name = text
    .replace(key === 'bg' ? /^bg/ : /^/, '')
    .replace(/^gr[ae]y$/, 'bright black')
    .replace(/^(?:bright[ _-]?(\w+)|(\w+)bright)$/, 'bright $1$2');
  if (COLOR_NAMES.includes(name)) return name;
  throw new RangeError(
    `${key} cannot be ${JSON.stringify(given)}, which no cell has. A colour is ${COLOR_NAMES.slice(0, 8).join(', ')}, ` +
      `one of these after "bright ", a number up to 255, "#rrggbb" or "default".`,
  );
}
