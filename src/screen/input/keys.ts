import type { KeyTraits } from '../../../drivers/pty/key-pacer.js';
import type { Modes } from '../../../operators/model/modes.js';
import { type Chord, chordOf, isText, parseChord } from './chord.js';
import { encodeKittyKey, reportsAllKeys, usesKittyKeys } from './kitty-keys.js';
import { encodeXtermKey } from './xterm-keys.js';

/** One key, paste or mouse report. Most depend on the modes that the program has set. */
export type Key = string | (((modes: Modes) => string | Uint8Array) & KeyTraits);

/** A key's escape sequence, a line end, or a character with its combining marks. */
const KEYSTROKE = /\x1b(?:\[[0-?]*[@-~]|O[A-Z])|\r\n?|\n|.\p{M}{0,8}/gsu;
const LINE_END = /\r\n?|\n/g;
/** Escape sequences, and control codes that are no key of their own, are typed as they are in every mode. */
const RAW_BYTES = /^(?:\x1b.|(?![\r\t\x7f\x1b])\p{Cc})/u;
const MAX_KEYSTROKES = 200;
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';
const ENTER = parseChord('Enter');

/** Keys that are pressed one by one, so that an Escape among them does not join the key after it. */
export function pressesOf(names: readonly string[]): Key[] {
  return names.map((name) => Object.assign(keyNamed(name), { standsAlone: true }));
}

/** A character, a named key, or a chord such as `Ctrl+C`. Throws at once for an unknown name. */
export function keyNamed(name: string): (modes: Modes) => string {
  const chord = parseChord(name);
  // A character alone is text, though a capital takes Shift to type.
  return [...name].length === 1 && isText(chord)
    ? (modes) => encodeText(name, modes)
    : (modes) => encodeKey(chord, modes);
}

/** The keys that type a text. A line end is Enter. Without a delay, all but the last keys go in one piece, to be quick. */
export function keysOf(text: string, delayMs = 0): Key[] {
  const keys = text.match(KEYSTROKE) ?? [];
  const bulk = keys.splice(0, delayMs > 0 ? 0 : keys.length - MAX_KEYSTROKES);
  return (bulk.length > 0 ? [bulk.join(''), ...keys] : keys).map((key, index) =>
    Object.assign((modes: Modes) => encodeText(key, modes), { delayMs: index > 0 ? delayMs : 0 }),
  );
}

export function encodePaste(text: string, modes: Modes): string {
  const pasted = text.replace(/\r?\n/g, '\r');
  // Without its ESC, text cannot end the paste early and have its rest taken for keys.
  return modes.bracketedPaste ? PASTE_START + pasted.replace(/\x1b+(?=\[201~)/g, '') + PASTE_END : pasted;
}

/** Whether these bytes are Enter, for a program that cares about pastes, and so may also detect them by time. */
export function mayPassForPaste(bytes: string, modes: Modes): boolean {
  return modes.bracketedPaste && bytes === encodeKey(ENTER, modes);
}

/** What a terminal sends when its window gains or loses the focus. That is nothing unless the program has asked for it. */
export function encodeFocus(isFocused: boolean, modes: Modes): string {
  if (!modes.focusEvents) return '';
  return isFocused ? '\x1b[I' : '\x1b[O';
}

/** A program that asks for both protocols gets kitty's, which says more. */
function encodeKey(chord: Chord, modes: Modes): string {
  return usesKittyKeys(modes) ? encodeKittyKey(chord, modes) : encodeXtermKey(chord, modes);
}

function encodeText(text: string, modes: Modes): string {
  if (!reportsAllKeys(modes)) return text.replace(LINE_END, encodeKey(ENTER, modes));
  return text
    .replace(LINE_END, '\r')
    .replace(KEYSTROKE, (keystroke) =>
      RAW_BYTES.test(keystroke)
        ? keystroke
        : Array.from(keystroke, (character) => encodeKittyKey(chordOf(character), modes)).join(''),
    );
}
