import type { TextMatch } from '../../operators/screen/find-text.js';
import type { Cell } from '../../operators/screen/row.js';
import type { Region, Screen } from '../../operators/screen/screen.js';
import type { Style } from '../../operators/screen/style.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';

/** The parts of a style that matter. `underline: true` is any kind, and `fg: undefined` the default colour. */
export type StyleQuery = Partial<Omit<Style, 'underline'>> & { readonly underline?: Style['underline'] | true };

export interface LocatorOptions {
  /** Every character of the text must have it. */
  readonly style?: StyleQuery;
  /** The text must lie within it. */
  readonly region?: Region;
  /** Which of the matches, in reading order and from 0. A negative number counts from the end. */
  readonly nth?: number;
  /** Also looks at the rows that have scrolled off. */
  readonly scrollback?: boolean;
}

export interface TextQuery extends LocatorOptions {
  readonly target: string | RegExp;
}

const STYLE_KEYS: readonly string[] = [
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
] satisfies (keyof Style)[];

/** Throws for a query that could never match, such as one with a misspelt style. */
export function checkQuery({ target, style = {}, nth = 0 }: TextQuery): void {
  toGlobalPattern(target);
  if (target === '') throw new RangeError('The text to look for is empty, and would match everywhere.');
  if (!Number.isInteger(nth)) throw new RangeError(`nth must be a whole number, but got ${nth}.`);
  const unknown = Object.keys(style).find((key) => !STYLE_KEYS.includes(key));
  if (unknown) throw new RangeError(`A style has no ${JSON.stringify(unknown)}. It has ${STYLE_KEYS.join(', ')}.`);
}

export function matchesOf({ target, style, region, nth, scrollback }: TextQuery, screen: Screen): TextMatch[] {
  const matches = screen
    .findAll(target, { scrollback })
    .filter((match) => !region || isWithin(match, region))
    .filter((match) => !style || cellsOf(match, screen).every((cell) => hasStyle(cell, style)));
  return nth === undefined ? matches : matches.slice(nth, nth + 1 || undefined).slice(0, -nth > matches.length ? 0 : 1);
}

export function hasStyle(cell: Style, style: StyleQuery): boolean {
  return (Object.entries(style) as [keyof Style, unknown][]).every(([key, wanted]) =>
    key === 'underline' && wanted === true ? cell.underline !== false : cell[key] === wanted,
  );
}

/** The cells that hold a match's characters, without its spaces. Of one that starts in the scrollback, only the first. */
export function cellsOf({ x, y, end, style }: TextMatch, screen: Screen): Cell[] {
  const cells = [style];
  for (let at = y * screen.cols + x + 1; y >= 0 && at <= end.y * screen.cols + end.x; at++) {
    const cell = screen.cell(at % screen.cols, Math.floor(at / screen.cols));
    if (cell.text.trim() !== '') cells.push(cell);
  }
  return cells;
}

export function describeQuery({ target, ...options }: TextQuery): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const rest = given.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ');
  return `getByText(${show(target)}${rest && `, { ${rest} }`})`;
}

export function show(target: string | RegExp): string {
  return typeof target === 'string' ? JSON.stringify(target) : String(target);
}

export function describeMatch({ text, x, y, style }: TextMatch): string {
  const set = STYLE_KEYS.flatMap((key) => {
    const value = style[key as keyof Style];
    return value ? [value === true ? key : `${key} ${value}`] : [];
  });
  return `${JSON.stringify(text)} at (${x}, ${y}), ${set.join(', ') || 'plain'}`;
}

function isWithin(match: TextMatch, { x, y, width, height }: Region): boolean {
  return [match, match.end].every(
    (point) => point.x >= x && point.x < x + width && point.y >= y && point.y < y + height,
  );
}
