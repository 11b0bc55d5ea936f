import type { ControlSequence } from './control-sequence.js';
import type { ColorSlot } from './palette.js';
import { type Rectangle, rectangleAt } from './rectangle.js';

/** A question that a program asks of its terminal. Those that read the clipboard or the title are not among them. */
export type Query =
  /** `value` is the sequence's parameter, or 0. */
  | { readonly kind: NumberedKind; readonly value: number }
  /** DECRQSS. `name` is the intermediate and final bytes of the sequence that makes the setting. */
  | { readonly kind: 'setting'; readonly name: string }
  /** XTGETTCAP. The names are as they were sent, and not yet checked. */
  | { readonly kind: 'capabilities'; readonly hexNames: readonly string[] }
  | { readonly kind: 'color'; readonly slot: ColorSlot; readonly endsWithBell: boolean }
  /** DECRQCRA. */
  | { readonly kind: 'checksum'; readonly id: number; readonly rectangle: Rectangle };

type NumberedKind =
  | 'attributes'
  /** DECID, the older way to ask for the attributes. */
  | 'identity'
  | 'secondary-attributes'
  | 'status'
  | 'private-status'
  | 'version'
  | 'mode'
  | 'private-mode'
  | 'key-flags'
  | 'key-modifiers'
  | 'size';

const NUMBERED: Partial<Record<string, NumberedKind>> = {
  c: 'attributes',
  '>c': 'secondary-attributes',
  n: 'status',
  '?n': 'private-status',
  '>q': 'version',
  $p: 'mode',
  '?$p': 'private-mode',
  '?u': 'key-flags',
  '?m': 'key-modifiers',
};
const SIZE_REPORTS = [14, 15, 16, 18, 19];

export function queryOfSequence(name: string, sequence: ControlSequence): Query | undefined {
  const value = sequence.get(0, 0);
  if (name === '*y') return { kind: 'checksum', id: value, rectangle: rectangleAt(sequence, 2) };
  const kind = name === 't' && SIZE_REPORTS.includes(value) ? 'size' : NUMBERED[name];
  return kind && { kind, value };
}

export function queryOfString(introducer: string, content: string): Query | undefined {
  if (introducer !== 'P') return undefined;
  if (content.startsWith('$q')) return { kind: 'setting', name: content.slice(2) };
  return content.startsWith('+q') ? { kind: 'capabilities', hexNames: content.slice(2).split(';') } : undefined;
}
