import { checkOptions } from '../../../operators/options.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { COLOR_NAMES, type Color, type Style } from '../../../operators/screen/style.js';

/** The parts of a style that matter. `underline: true` is any kind, and `fg: undefined` the default colour. */
export type StyleQuery = Partial<Omit<Style, 'underline'>> & { readonly underline?: Style['underline'] | true };

const STYLE_KEYS = [
  'fg',
  'bg',
  'bold',
  'dim',
  'italic',
  'underline',
  'underlineColor',
  'blink',
  'inverse',
  'hidden',
  'strike',
  'link',
] as const satisfies (keyof Style)[];

const UNDERLINES = [true, false, 'single', 'double', 'curly', 'dotted', 'dashed'];

/** The style in a cell's own terms. Throws for one that no cell could have, since its absence would prove nothing. */
export function checkedStyle(style: StyleQuery): StyleQuery {
  if (typeof style !== 'object' || style === null)
    throw new TypeError(`A style is an object such as { bold: true }, but got ${JSON.stringify(style)}.`);
  checkOptions('A style', style, STYLE_KEYS);
  const entries = Object.entries(style).flatMap(([key, value]: [string, unknown]): [string, unknown][] => {
    if (key === 'fg' || key === 'bg' || key === 'underlineColor') return [[key, toColor(key, value)]];
    if (key === 'link' && (value === undefined || (typeof value === 'string' && value !== ''))) return [[key, value]];
    if (value === undefined) return [];
    const allowed: unknown[] = key === 'link' ? [] : key === 'underline' ? UNDERLINES : [true, false];
    if (allowed.includes(value)) return [[key, value]];
    throw new RangeError(`${key} must be ${allowed.join(', ') || 'a URL'}, but got ${JSON.stringify(value)}.`);
  });
  return Object.fromEntries(entries);
}

/** Throws if this screen's emulator never reports a part of the style. */
export function checkReported({ dim, link, underlineColor, underline }: StyleQuery, screen: Screen): void {
  if (screen.engine === 'builtin') return;
  const asked = {
    dim,
    link,
    underlineColor,
    [`${underline} underline`]: underline === 'dotted' || underline === 'dashed',
  };
  const [name] = Object.entries(asked).find(([, value]) => value) ?? [];
  if (name) throw new RangeError(`${screen.engine} does not report ${name}. Test it without the option \`emulator\`.`);
}

export function hasStyle(cell: Style, style: StyleQuery): boolean {
  return (Object.entries(style) as [keyof Style, unknown][]).every(([key, wanted]) =>
    key === 'underline' && wanted === true ? cell.underline !== false : cell[key] === wanted,
  );
}

/** Whether a person would see this style on a cell that has no character. */
export function showsOnBlanks({ bg, inverse, underline, strike }: StyleQuery): boolean {
  return Boolean(bg || inverse || underline || strike);
}

export function describeStyle(style: Style): string {
  const set = STYLE_KEYS.flatMap((key) => (style[key] ? [style[key] === true ? key : `${key} ${style[key]}`] : []));
  return set.join(', ') || 'plain';
}

/** A cell's name for a colour that a test has written. `undefined` is the terminal's default. */
function toColor(key: string, given: unknown): Color | undefined {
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
