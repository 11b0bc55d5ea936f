import { checkOptions } from '../../../operators/options.js';
import type { Region } from '../../../operators/screen/geometry.js';
import { toGlobalPattern } from '../../../operators/text/pattern.js';
import { checkedStyle, type StyleQuery } from './style-query.js';

export interface LocatorOptions {
  /** The text stands by itself: `Save` is found in `[ Save ]`, but not in `Saved` or `Save as`. Only for a string. */
  readonly exact?: boolean;
  readonly ignoreCase?: boolean;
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
  | { readonly method: 'getRow' | 'getPaneThatHas'; readonly target: string | RegExp | Query }
  | { readonly method: 'getRowAt'; readonly target: number }
  | { readonly method: 'getBorder'; readonly target?: undefined }
  | { readonly method: 'getByStyle'; readonly target: StyleQuery };

/** One call of a chain, with the calls before it as its `parent`. */
export type Query = Subject & { readonly options: LocatorOptions; readonly parent: Query | undefined };

const OPTIONS: Record<Query['method'], readonly (keyof LocatorOptions)[]> = {
  getByText: ['exact', 'ignoreCase', 'style', 'region', 'nth', 'scrollback'],
  getRow: ['exact', 'ignoreCase', 'style', 'region', 'nth', 'scrollback'],
  getRowAt: ['region', 'scrollback'],
  getByStyle: ['region', 'nth', 'scrollback'],
  getPane: ['region', 'nth'],
  getPaneThatHas: ['region', 'nth'],
  getBorder: [],
};

/** Throws for a query that could never match, or that would match more than the test says. */
export function toQuery(subject: Subject, given: LocatorOptions, parent: Query | undefined): Query {
  const { exact, ignoreCase, style, region, nth, scrollback } = checkOptions(
    callOf(subject),
    given,
    OPTIONS[subject.method],
  );
  for (const [name, value] of Object.entries({ exact, ignoreCase })) {
    if (value === undefined) continue;
    if (typeof value !== 'boolean')
      throw new TypeError(`${name} must be true or false, but got ${JSON.stringify(value)}.`);
    if (isQuery(subject.target)) throw new TypeError(`Give \`${name}\` to the locator that finds the text.`);
  }
  if (exact && typeof subject.target !== 'string')
    throw new TypeError('`exact` is for a string. In a pattern, use ^ and $, or \\b.');
  if (nth !== undefined && !Number.isInteger(nth)) throw new RangeError(`nth must be a whole number, but got ${nth}.`);
  if (region !== undefined) checkRegion(region);
  if (scrollback && parent) throw new TypeError('Give `scrollback` to the first locator of a chain.');
  const options = {
    exact,
    ignoreCase,
    style: style === undefined ? undefined : checkedStyle(style),
    region,
    nth,
    scrollback,
  };
  if (subject.method !== 'getByStyle') {
    if (subject.method === 'getBorder') {
      if (!parent || callOf(parent) !== 'getPane')
        throw new TypeError('Only a pane has a border. Call getPane() first.');
    } else if (subject.method === 'getRowAt') {
      if (!Number.isInteger(subject.target))
        throw new RangeError(`A row's number must be whole, but got ${subject.target}.`);
    } else if (!isQuery(subject.target)) checkTarget(subject.target);
    return { ...subject, options, parent };
  }
  const target = checkedStyle(subject.target);
  if (Object.keys(target).length === 0) throw new RangeError('The style is empty, and would match everywhere.');
  return { ...subject, target, options, parent };
}

/** The public method, of which two have a second form. */
function callOf({ method }: Subject): string {
  return method.replace(/At$|ThatHas$/, '');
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

export function describeQuery(query: Query): string {
  const rest = fieldsOf(Object.entries(query.options).filter(([, value]) => value !== undefined));
  const target = describeTarget(query);
  const first = query.method === 'getPaneThatHas' ? `{ has: ${target} }` : target;
  return `${query.parent ? `${describeQuery(query.parent)}.` : ''}${callOf(query)}(${first}${rest && `, { ${rest} }`})`;
}

function describeTarget({ method, target }: Query): string {
  if (method === 'getByStyle') return `{ ${fieldsOf(Object.entries(target))} }`;
  if (method === 'getRowAt' || method === 'getBorder') return String(target ?? '');
  return isQuery(target) ? describeQuery(target) : show(target);
}

export function show(target: string | RegExp): string {
  return typeof target === 'string' ? JSON.stringify(target) : String(target);
}

function fieldsOf(entries: readonly [string, unknown][]): string {
  return entries.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ');
}
