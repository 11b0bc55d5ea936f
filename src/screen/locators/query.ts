import { checkOptions } from '../../../operators/options.js';
import type { Region } from '../../../operators/screen/geometry.js';
import { toGlobalPattern } from '../../../operators/text/pattern.js';
import { checkedStyle, type StyleQuery } from './style-query.js';

export interface LocatorOptions {
  /** Only the runs that have this style are searched. */
  readonly style?: StyleQuery;
  /** Only this part of the screen is searched. */
  readonly region?: Region;
  /** Which of the matches, in reading order and from 0. A negative number counts from the end. */
  readonly nth?: number;
  /** Also looks at the rows that have scrolled off. */
  readonly scrollback?: boolean;
}

export type PaneOptions = Pick<LocatorOptions, 'nth' | 'region'>;

type Subject =
  | { readonly method: 'getByText' | 'getPane'; readonly target: string | RegExp }
  | { readonly method: 'getRow'; readonly target: string | RegExp | Query }
  | { readonly method: 'getByStyle'; readonly target: StyleQuery };

/** One call of a chain, with the calls before it as its `parent`. */
export type Query = Subject & { readonly options: LocatorOptions; readonly parent: Query | undefined };

const OPTIONS: Record<Query['method'], readonly (keyof LocatorOptions)[]> = {
  getByText: ['style', 'region', 'nth', 'scrollback'],
  getRow: ['style', 'region', 'nth', 'scrollback'],
  getByStyle: ['region', 'nth', 'scrollback'],
  getPane: ['region', 'nth'],
};

/** Throws for a query that could never match, or that would match more than the test says. */
export function toQuery(subject: Subject, given: LocatorOptions, parent: Query | undefined): Query {
  const { style, region, nth, scrollback } = checkOptions(subject.method, given, OPTIONS[subject.method]);
  if (nth !== undefined && !Number.isInteger(nth)) throw new RangeError(`nth must be a whole number, but got ${nth}.`);
  if (region !== undefined) checkRegion(region);
  if (scrollback && parent) throw new TypeError('Give `scrollback` to the first locator of a chain.');
  const options = { style: style === undefined ? undefined : checkedStyle(style), region, nth, scrollback };
  if (subject.method !== 'getByStyle') {
    if (!isQuery(subject.target)) checkTarget(subject.target);
    return { ...subject, options, parent };
  }
  const target = checkedStyle(subject.target);
  if (Object.keys(target).length === 0) throw new RangeError('The style is empty, and would match everywhere.');
  return { ...subject, target, options, parent };
}

export function isQuery(target: unknown): target is Query {
  return typeof target === 'object' && target !== null && 'method' in target;
}

export function checkTarget(target: string | RegExp): void {
  toGlobalPattern(target);
  if (target === '') throw new RangeError('The text to look for is empty, and would match everywhere.');
  if (typeof target === 'string' && /(?!\n)\p{Cc}/u.test(target))
    throw new RangeError(
      `No screen shows ${show(target)}: it has a tab, an escape sequence or another control code. Use \\n between rows, a pattern for gaps, and \`style\` for colours.`,
    );
}

export function checkRegion(region: Region): void {
  const { x, y, width, height } = region ?? {};
  if (Number.isFinite(x) && Number.isFinite(y) && [width, height].every((side) => typeof side === 'number' && side > 0))
    return;
  throw new RangeError(
    `A region is { x, y, width, height }, with a width and a height above 0, but got ${JSON.stringify(region)}.`,
  );
}

export function describeQuery({ method, target, options, parent }: Query): string {
  const rest = fieldsOf(Object.entries(options).filter(([, value]) => value !== undefined));
  const first = isQuery(target)
    ? describeQuery(target)
    : method === 'getByStyle'
      ? `{ ${fieldsOf(Object.entries(target))} }`
      : show(target);
  return `${parent ? `${describeQuery(parent)}.` : ''}${method}(${first}${rest && `, { ${rest} }`})`;
}

export function show(target: string | RegExp): string {
  return typeof target === 'string' ? JSON.stringify(target) : String(target);
}

function fieldsOf(entries: readonly [string, unknown][]): string {
  return entries.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ');
}
