import { closest } from 'fastest-levenshtein';
import { UnknownKeyError } from '../../errors.js';

/** A key of a US keyboard, and the modifiers that are held with it. */
export interface Chord {
  /** A function key's name, or else the character that the key gives alone: `1` for `!`, and CR for Enter. */
  readonly key: string;
  /** The character that it gives with Shift, if that is held. Otherwise the same as `key`. */
  readonly character: string;
  readonly held: number;
}

// Every protocol sends one more than the sum of these.
export const SHIFT = 1;
export const ALT = 2;
export const CTRL = 4;
export const SUPER = 8;

/** Each key's sequence ends in this letter, or has this number before a tilde. See xterm's "PC-Style Function Keys". */
export const FUNCTION_KEYS: Readonly<Partial<Record<string, string | number>>> = {
  ArrowUp: 'A',
  ArrowDown: 'B',
  ArrowRight: 'C',
  ArrowLeft: 'D',
  Home: 'H',
  End: 'F',
  F1: 'P',
  F2: 'Q',
  F3: 'R',
  F4: 'S',
  Insert: 2,
  Delete: 3,
  PageUp: 5,
  PageDown: 6,
  F5: 15,
  F6: 17,
  F7: 18,
  F8: 19,
  F9: 20,
  F10: 21,
  F11: 23,
  F12: 24,
};
export const CHARACTER_KEYS = { Enter: '\r', Tab: '\t', Backspace: '\x7f', Escape: '\x1b', Space: ' ' } as const;

const MODIFIERS: Record<string, number> = {
  Shift: SHIFT,
  Alt: ALT,
  Meta: ALT,
  Option: ALT,
  Ctrl: CTRL,
  Control: CTRL,
  Super: SUPER,
  Cmd: SUPER,
  Command: SUPER,
};
const ALIASES: Record<string, string> = {
  Up: 'ArrowUp',
  Down: 'ArrowDown',
  Right: 'ArrowRight',
  Left: 'ArrowLeft',
  Esc: 'Escape',
  Return: 'Enter',
  Del: 'Delete',
  Ins: 'Insert',
  PgUp: 'PageUp',
  PgDn: 'PageDown',
};
/** These and the prefixes count only in tmux's own letter case, since in another they are more likely text. */
const TMUX_KEYS: Partial<Record<string, string>> = {
  BSpace: 'Backspace',
  BTab: 'Shift+Tab',
  DC: 'Delete',
  IC: 'Insert',
  NPage: 'PageDown',
  PPage: 'PageUp',
};
const TMUX_MODIFIERS: Record<string, string> = { 'C-': 'Ctrl+', '^': 'Ctrl+', 'M-': 'Alt+', 'S-': 'Shift+' };
const KEY_NAMES = [FUNCTION_KEYS, CHARACTER_KEYS, ALIASES].flatMap(Object.keys);
const LOWER_SYMBOLS = "`1234567890-=[]\\;',./";
const UPPER_SYMBOLS = '~!@#$%^&*()_+{}|:"<>?';

/** Reads a character, a key's name, or a chord such as `Ctrl+C`, `C-c` or `^C`. Names may be in any case. Throws for an unknown one. */
export function parseChord(given: string): Chord {
  const text = fromTmux(given);
  const parts = text.split(/(?<=[^+])\+(?=.)/s);
  const last = parts.pop() as string;
  let held = 0;
  for (const part of parts) held |= MODIFIERS[lookUp(part, Object.keys(MODIFIERS), 'modifier')];
  if ([...last].length === 1) return chordOf(last, held);

  const found = lookUp(last, KEY_NAMES, 'key');
  const name = ALIASES[found] ?? found;
  const key = name in CHARACTER_KEYS ? CHARACTER_KEYS[name as keyof typeof CHARACTER_KEYS] : name;
  return { key, character: key, held };
}

/** `A` and `!` imply Shift. But shortcuts are written with capitals, so `Ctrl+C` and `Super+C` do not. */
export function chordOf(character: string, held = 0): Chord {
  const symbol = LOWER_SYMBOLS[UPPER_SYMBOLS.indexOf(character)];
  if (symbol) return { key: symbol, character, held: held | SHIFT };
  const lower = character.toLowerCase();
  const key = lower.length === character.length && shifted(lower) === character ? lower : character;
  const isShifted = held & SHIFT || (key !== character && !(held & (CTRL | SUPER)));
  return isShifted ? { key, character: shifted(key), held: held | SHIFT } : { key, character: key, held };
}

/** Whether the chord types its character, as it would into any text field. */
export function isText({ key, held }: Chord): boolean {
  return (held & ~SHIFT) === 0 && !(key in FUNCTION_KEYS) && !/\p{Cc}/u.test(key);
}

function fromTmux(text: string): string {
  if (text === '^?') return 'Backspace';
  const [, prefixes, key] = /^((?:[CMS]-(?=.)|\^(?=[^+]))*)(.*)$/s.exec(text) as string[];
  return (
    prefixes.replace(/.-|\^/g, (prefix) => TMUX_MODIFIERS[prefix]) +
    (Object.hasOwn(TMUX_KEYS, key) ? TMUX_KEYS[key] : key)
  );
}

function shifted(key: string): string {
  const upper = UPPER_SYMBOLS[LOWER_SYMBOLS.indexOf(key)] ?? key.toUpperCase();
  // The capital of ß is two letters, which no key gives.
  return upper.length === key.length ? upper : key;
}

function lookUp(name: string, known: readonly string[], what: string): string {
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const nearest = known[lowered.indexOf(closest(name.toLowerCase(), lowered))];
  if (nearest.toLowerCase() === name.toLowerCase()) return nearest;
  const meant = /^(ctrl|alt|shift|super)[-_ ]./i.test(name)
    ? name.replace(/[-_ ](?=.)/g, '+')
    : (ALIASES[nearest] ?? nearest);
  throw new UnknownKeyError(
    `There is no ${what} named ${JSON.stringify(name)}. Did you mean "${meant}"? Text is typed, not pressed.`,
  );
}
