// What xterm sends for each key. See "PC-Style Function Keys" in its control sequences document.
import { closest } from 'fastest-levenshtein';
import { INITIAL_MODES, type Modes } from '../../operators/terminal/modes.js';
import { UnknownKeyError } from '../errors.js';

/** One key, paste or mouse report. Most depend on the modes that the program has set. */
export type Key = string | ((modes: Modes) => string | Uint8Array);

const SHIFT = 1;
const ALT = 2;
const CTRL = 4;

const MODIFIERS: Record<string, number> = { Shift: SHIFT, Alt: ALT, Meta: ALT, Option: ALT, Ctrl: CTRL, Control: CTRL };
const CURSOR_KEYS: Record<string, string> = {
  ArrowUp: 'A',
  ArrowDown: 'B',
  ArrowRight: 'C',
  ArrowLeft: 'D',
  Home: 'H',
  End: 'F',
};
const LETTER_KEYS: Record<string, string> = { F1: 'P', F2: 'Q', F3: 'R', F4: 'S' };
const TILDE_KEYS: Record<string, number> = {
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
const CHARACTER_KEYS: Record<string, string> = {
  Enter: '\r',
  Tab: '\t',
  Backspace: '\x7f',
  Escape: '\x1b',
  Space: ' ',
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
const KEY_NAMES = [CURSOR_KEYS, LETTER_KEYS, TILDE_KEYS, CHARACTER_KEYS, ALIASES].flatMap(Object.keys);
/** The characters that give a control code with Ctrl, besides those from `@` to `~`. */
const CTRL_CODES: Partial<Record<string, string>> = {
  ' ': '\0',
  '2': '\0',
  '3': '\x1b',
  '4': '\x1c',
  '5': '\x1d',
  '6': '\x1e',
  '7': '\x1f',
  '/': '\x1f',
  '-': '\x1f',
  '8': '\x7f',
  '?': '\x7f',
  '\x7f': '\b',
};
/** A key's escape sequence, a line end, or a character with its combining marks. */
const KEYSTROKE = /\x1b(?:\[[0-?]*[@-~]|O[A-Z])|\r\n?|\n|.\p{M}{0,8}/gsu;
const MAX_KEYSTROKES = 200;
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

/** The bytes for a character, a named key, or a chord such as `Ctrl+C`. Names may be in any case. */
function encodeKey(chord: string, modes: Modes): string {
  const parts = chord.split(/(?<=[^+])\+(?=.)/s);
  const last = parts.pop() as string;
  let held = 0;
  for (const part of parts) held |= MODIFIERS[lookUp(part, Object.keys(MODIFIERS), 'modifier')];
  if ([...last].length === 1) return encodeCharacter(held & SHIFT ? last.toUpperCase() : last, held);

  const found = lookUp(last, KEY_NAMES, 'key');
  const name = ALIASES[found] ?? found;
  const suffix = held ? `;${held + 1}` : '';
  if (name in TILDE_KEYS) return `\x1b[${TILDE_KEYS[name]}${suffix}~`;
  if (name === 'Tab' && held & SHIFT) return `${held & ALT ? '\x1b' : ''}\x1b[Z`;
  if (name in CHARACTER_KEYS) return encodeCharacter(name === 'Enter' ? enter(modes) : CHARACTER_KEYS[name], held);
  const letter = CURSOR_KEYS[name] ?? LETTER_KEYS[name];
  if (held) return `\x1b[1${suffix}${letter}`;
  return (name in LETTER_KEYS || modes.applicationCursorKeys ? '\x1bO' : '\x1b[') + letter;
}

/** Throws at once for an unknown name. */
export function keyNamed(chord: string): Key {
  encodeKey(chord, INITIAL_MODES);
  return (modes) => encodeKey(chord, modes);
}

/** The keys that type a text. A line end is Enter. So that any text is quick, all but its last keys go in one piece. */
export function keysOf(text: string): Key[] {
  const keys = text.match(KEYSTROKE) ?? [];
  const bulk = keys.splice(0, keys.length - MAX_KEYSTROKES);
  return (bulk.length > 0 ? [bulk.join(''), ...keys] : keys).map((key) =>
    /[\r\n]/.test(key) ? (modes) => key.replace(/\r\n?|\n/g, enter(modes)) : key,
  );
}

export function encodePaste(text: string, modes: Modes): string {
  const pasted = text.replace(/\r?\n/g, '\r');
  // Without its ESC, text cannot end the paste early and have its rest taken for keys.
  return modes.bracketedPaste ? PASTE_START + pasted.replace(/\x1b+(?=\[201~)/g, '') + PASTE_END : pasted;
}

function enter(modes: Modes): string {
  return modes.newline ? '\r\n' : '\r';
}

function encodeCharacter(character: string, held: number): string {
  const control = /^[@-~]$/.test(character)
    ? String.fromCharCode(character.charCodeAt(0) & 0x1f)
    : CTRL_CODES[character];
  return (held & ALT ? '\x1b' : '') + (held & CTRL ? (control ?? character) : character);
}

function lookUp(name: string, known: readonly string[], what: string): string {
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const nearest = known[lowered.indexOf(closest(name.toLowerCase(), lowered))];
  if (nearest.toLowerCase() === name.toLowerCase()) return nearest;
  const meant = /^(ctrl|alt|shift)[-_ ]./i.test(name)
    ? name.replace(/[-_ ](?=.)/g, '+')
    : (ALIASES[nearest] ?? nearest);
  throw new UnknownKeyError(
    `There is no ${what} named ${JSON.stringify(name)}. Did you mean "${meant}"? Text is typed, not pressed.`,
  );
}
