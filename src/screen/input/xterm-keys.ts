// What xterm sends for a key. See "Special Keyboard Keys" and XTMODKEYS in its control sequences document.
import type { Modes } from '../../../operators/model/modes.js';
import { ALT, CHARACTER_KEYS, type Chord, CTRL, FUNCTION_KEYS, SHIFT, SUPER } from './chord.js';

const { Enter, Tab, Backspace, Escape, Space } = CHARACTER_KEYS;

/** The characters that give a control code with Ctrl, besides those from `@` to `~`. */
const CTRL_CODES: Partial<Record<string, string>> = {
  [Space]: '\0',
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
  [Backspace]: '\b',
};
/** With Ctrl, these give a code that is better known as another key's. */
const BORROWED_CODES = '-?';

/** Without modifyOtherKeys, a modifier that a character's bytes cannot express is dropped. */
export function encodeXtermKey(chord: Chord, modes: Modes): string {
  const { key, character, held } = chord;
  const code = FUNCTION_KEYS[key];
  if (code !== undefined) return encodeFunctionKey(code, held, key.startsWith('F') || modes.applicationCursorKeys);
  if (isSpelledOut(chord, modes.modifyOtherKeys)) return `\x1b[27;${held + 1};${character.codePointAt(0)}~`;

  const prefix = held & ALT ? Escape : '';
  if (key === Tab && held & SHIFT) return `${prefix}\x1b[Z`;
  if (key === Enter && modes.newline) return `${prefix}\r\n`;
  return prefix + ((held & CTRL ? controlCode(character) : undefined) ?? character);
}

function encodeFunctionKey(code: string | number, held: number, singleShift: boolean): string {
  const modifiers = held ? `;${held + 1}` : '';
  if (typeof code === 'number') return `\x1b[${code}${modifiers}~`;
  if (held) return `\x1b[1${modifiers}${code}`;
  return (singleShift ? '\x1bO' : '\x1b[') + code;
}

/** Level 1 of modifyOtherKeys spells out the chords that have no well-known bytes, and level 2 nearly all. */
function isSpelledOut({ key, character, held }: Chord, level: number): boolean {
  if (level === 0 || held === 0) return false;
  if (held & SUPER) return true;
  if (level === 2) {
    if (held === SHIFT)
      return key !== Tab && (key === character ? key <= Space || key === Backspace : isLetterLike(character));
    return !(key === Backspace && held === CTRL);
  }
  if (key === Enter) return held !== ALT;
  if (key === Tab) return (held & (CTRL | SHIFT)) === CTRL;
  if (key === Escape) return held !== ALT && (held & ALT) !== 0;
  return (held & CTRL) !== 0 && (controlCode(character) === undefined || BORROWED_CODES.includes(character));
}

function controlCode(character: string): string | undefined {
  return isLetterLike(character) ? String.fromCharCode(character.charCodeAt(0) & 0x1f) : CTRL_CODES[character];
}

/** The half of ASCII that holds the letters, in which Ctrl clears the upper bits. */
function isLetterLike(character: string): boolean {
  return /^[@-~]$/.test(character);
}
