// kitty's keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
import type { Modes } from '../../../operators/model/modes.js';
import { CHARACTER_KEYS, type Chord, CTRL, FUNCTION_KEYS, isText, SHIFT, SUPER } from './chord.js';
import { encodeXtermKey } from './xterm-keys.js';

const DISAMBIGUATE = 1;
const EVENT_TYPES = 2;
const ALTERNATE_KEYS = 4;
const ALL_KEYS = 8;
const ASSOCIATED_TEXT = 16;

const { Enter, Tab, Backspace, Escape } = CHARACTER_KEYS;
/** These keep their old bytes, so that one can type `reset` after a program has died with the protocol on. */
const RESCUE_KEYS: readonly string[] = [Enter, Tab, Backspace];
/** F3's letter is R, which would look like a report of the cursor's position. */
const F3 = 13;

/** Whether the protocol is in force. The other two flags only add fields to the sequences that these three bring. */
export function usesKittyKeys({ keyboardFlags }: Modes): boolean {
  return (keyboardFlags & (DISAMBIGUATE | EVENT_TYPES | ALL_KEYS)) !== 0;
}

/** Whether even text is sent as escape sequences. */
export function reportsAllKeys({ keyboardFlags }: Modes): boolean {
  return (keyboardFlags & ALL_KEYS) !== 0;
}

/** The key's press, and its release if the program wants those. The modifiers have no events of their own. */
export function encodeKittyKey(chord: Chord, modes: Modes): string {
  const flags = modes.keyboardFlags;
  const oldBytes = (): string => encodeXtermKey(chord, { ...modes, modifyOtherKeys: 0 });
  if (!(flags & ALL_KEYS) && (isText(chord) || (chord.held === 0 && RESCUE_KEYS.includes(chord.key))))
    return oldBytes();

  const press =
    flags & (DISAMBIGUATE | ALL_KEYS) || !keepsOldBytes(chord) ? encodeEvent(chord, flags, 'press') : oldBytes();
  const isReleased = flags & EVENT_TYPES && (flags & ALL_KEYS || !RESCUE_KEYS.includes(chord.key));
  return isReleased ? press + encodeEvent(chord, flags, 'release') : press;
}

/** For a program that wants releases, but has not asked to tell apart the keys whose old bytes are ambiguous. */
function keepsOldBytes({ key, held }: Chord): boolean {
  if (key === Escape) return held === 0;
  if (key in FUNCTION_KEYS || RESCUE_KEYS.includes(key)) return false;
  return key <= '~' && !(held & SUPER) && (held & (CTRL | SHIFT)) !== (CTRL | SHIFT);
}

/** `CSI key:shifted ; modifiers:event ; text u`, without the fields that have their default. */
function encodeEvent(chord: Chord, flags: number, event: 'press' | 'release'): string {
  const { key, character, held } = chord;
  const code = key === 'F3' ? F3 : FUNCTION_KEYS[key];
  const modifiers = event === 'release' ? `${held + 1}:3` : held ? `${held + 1}` : '';
  if (typeof code === 'string') return `\x1b[${modifiers && `1;${modifiers}`}${code}`;
  if (typeof code === 'number') return `\x1b[${code}${modifiers && `;${modifiers}`}~`;

  const alternate = flags & ALTERNATE_KEYS && character !== key ? `:${character.codePointAt(0)}` : '';
  const text = flags & ASSOCIATED_TEXT && event === 'press' && isText(chord) ? `;${character.codePointAt(0)}` : '';
  return `\x1b[${key.codePointAt(0)}${alternate}${modifiers || text ? `;${modifiers}` : ''}${text}u`;
}
