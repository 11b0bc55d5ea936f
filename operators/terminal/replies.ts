import type { Query } from '../escapes/queries.js';
import { PRIVATE_MODES } from './modes.js';
import { MODEL_MODES } from './settings.js';
import type { TerminalModel } from './terminal-model.js';

/** What the terminal answers, if anything. The forms are those of xterm's "Control Sequences". */
export function replyTo(query: Query, model: TerminalModel): string | undefined {
  const { cursor, settings } = model;
  if (query.kind === 'setting') return query.name === 'r' ? `\x1bP1$r${cursor.top + 1};${cursor.bottom}r\x1b\\` : '\x1bP0$r\x1b\\';
  const { kind, value } = query;
  if (kind === 'attributes') return '\x1b[?1;2c';
  if (kind === 'secondary-attributes') return '\x1b[>0;100;0c';
  if (kind === 'status' && value === 5) return '\x1b[0n';
  if (kind === 'status' && value === 6) return `\x1b[${cursor.row + 1};${cursor.column + 1}R`;
  if (kind === 'key-flags') return `\x1b[?${settings.modes.keyboardFlags}u`;
  if (kind !== 'private-mode') return undefined;
  const [known, own] = [PRIVATE_MODES[value], MODEL_MODES[value]];
  const isSet = known ? settings.modes[known[0]] === known[1] : own && settings[own];
  return `\x1b[?${value};${isSet === undefined ? 0 : isSet ? 1 : 2}$y`;
}
