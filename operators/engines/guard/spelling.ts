// How the guard writes an action for an engine: in its usual form, with its numbers cut to the screen.
import type { Action } from '../../escapes/actions.js';
import { COUNTED, ESCAPES } from '../../escapes/decoder.js';
import type { Query } from '../../escapes/queries.js';
import type { Size } from '../../screen/geometry.js';

const VERTICAL = /up|down|lines|row/;
const NAMES = new Map(
  Object.entries(COUNTED)
    // libvterm cannot scroll sideways.
    .filter(([, type]) => type !== 'scroll-left' && type !== 'scroll-right')
    .reverse()
    .map(([name, type]) => [type as string, { name, side: VERTICAL.test(type as string) ? 'rows' : 'cols' } as const]),
);
const BARE: Partial<Record<string, string>> = {
  ...Object.fromEntries(['D', 'E', 'H', 'M', '#8'].map((name) => [ESCAPES[name], `\x1b${name}`])),
  backspace: '\b',
  'line-feed': '\n',
  'carriage-return': '\r',
};
const QUERIES: Partial<Record<Query['kind'], string>> = {
  attributes: '%c',
  'secondary-attributes': '>%c',
  status: '%n',
  'private-status': '?%n',
  version: '>%q',
  'private-mode': '?%$p',
};

/** Whether the action, if it was written in a regular way, may reach the engine as it was written. */
export function isWithinLimits(action: Action, limits: Size): boolean {
  const { type } = action;
  if (
    type === 'carriage-return' ||
    type === 'line-feed' ||
    type === 'erase-line' ||
    type === 'erase-screen' ||
    type === 'backspace'
  )
    return true;
  if (type === 'move-to') return action.first <= limits.rows && action.second <= limits.cols;
  const counted = type !== 'repeat' && type !== 'scroll-up' && NAMES.get(type);
  return Boolean(counted && 'count' in action && action.count <= limits[counted.side]);
}

/** Undefined unless the action moves the cursor or changes cells, and nothing more. */
export function spellEdit(action: Action, limits: Size): string | undefined {
  const { type } = action;
  if (type === 'move-to') return `\x1b[${Math.min(action.first, limits.rows)};${Math.min(action.second, limits.cols)}H`;
  if (type === 'erase-line' || type === 'erase-screen')
    return `\x1b[${action.isSelective ? '?' : ''}${action.value}${type === 'erase-line' ? 'K' : 'J'}`;
  if (type === 'clear-tabs') return `\x1b[${Math.min(action.value, 6)}g`;
  // One row at a time, or libvterm would not say which of them were wrapped.
  if (type === 'scroll-up') return '\x1b[S'.repeat(Math.min(action.count, limits.rows));
  const counted = type !== 'repeat' && NAMES.get(type);
  return counted && 'count' in action
    ? `\x1b[${Math.min(action.count, limits[counted.side])}${counted.name}`
    : BARE[type];
}

/** Undefined for a query that the original driver leaves unanswered. */
export function spellQuery(query: Query): string | undefined {
  if (query.kind === 'setting') return /^[ -~]{0,3}$/.test(query.name) ? `\x1bP$q${query.name}\x1b\\` : undefined;
  const form = QUERIES[query.kind];
  return form && 'value' in query ? `\x1b[${form.replace('%', String(query.value))}` : undefined;
}
