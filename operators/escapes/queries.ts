import type { ControlSequence } from './control-sequence.js';

/** A question that a program asks of its terminal. */
export type Query =
  /** `value` is the sequence's parameter, or 0. */
  | { readonly kind: NumberedKind; readonly value: number }
  /** DECRQSS. `name` is the intermediate and final bytes of the sequence that makes the setting. */
  | { readonly kind: 'setting'; readonly name: string };

type NumberedKind =
  | 'attributes'
  | 'secondary-attributes'
  | 'status'
  | 'private-status'
  | 'version'
  | 'mode'
  | 'private-mode'
  | 'key-flags';

const NUMBERED: Partial<Record<string, NumberedKind>> = {
  c: 'attributes',
  '>c': 'secondary-attributes',
  n: 'status',
  '?n': 'private-status',
  '>q': 'version',
  $p: 'mode',
  '?$p': 'private-mode',
  '?u': 'key-flags',
};

export function queryOfSequence(name: string, sequence: ControlSequence): Query | undefined {
  const kind = NUMBERED[name];
  return kind && { kind, value: sequence.get(0, 0) };
}

export function queryOfString(introducer: string, content: string): Query | undefined {
  return introducer === 'P' && /^\$q[ -~]{0,3}$/.test(content) ? { kind: 'setting', name: content.slice(2) } : undefined;
}
