import type { Modes } from '../../operators/model/modes.js';
import type { Deed } from '../../operators/shell/recorded-steps.js';
import { CHARACTER_KEYS, FUNCTION_KEYS } from '../screen/input/chord.js';
import { keyNamed } from '../screen/input/keys.js';
import { quoteInTape } from './tokens.js';

const KEY = /\x1b[\]P_].*?(?:\x07|\x1b\\)|\x1b\[M...|\x1b(?:\[[0-?]*[ -/]*[@-~]|O[A-Z]|[^\x1b:])?|\r\n|./gsu;
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|[\]P_][^\x07\x1b]+\x1b?)$/;
/** Answers to queries, reports of the focus, the marks around a paste, and the release of a key. */
const NO_KEY = /^\x1b(?:[\]P_].+|\[(?:[?>].*|.*[Rnty]|[IO]|20[01]~|.*:3[;\d]*.))$/s;
const TAPE_KEY = /^(?:Enter|Tab|Escape|Delete|Insert|Up|Down|Left|Right|PageUp|PageDown|Ctrl\+[A-Z])$/;
const PRINTABLE = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));
/** Of the names that send the same bytes, the first is the plainest. */
const NAMES = ['', 'Ctrl+', 'Alt+', 'Shift+', 'Ctrl+Shift+', 'Ctrl+Alt+', 'Alt+Shift+'].flatMap((held) =>
  [...Object.keys({ ...CHARACTER_KEYS, ...FUNCTION_KEYS }), ...PRINTABLE].map((key) => held + key.replace('Arrow', '')),
);

export const LEFT_OUT = '# A use of the mouse, or a key without a name, is left out here.';

/** Gives a function that reads a keyboard's bytes, however they are split, as text and as a tape's lines for keys. */
export function keyReader(): (bytes: Uint8Array, modes: Modes) => Deed[] {
  const decoder = new TextDecoder();
  let held = '';
  return (bytes, modes) => {
    const text = held + decoder.decode(bytes, { stream: true });
    held = UNFINISHED.exec(text)?.[0] ?? '';
    const keys = text.slice(0, text.length - held.length).match(KEY) ?? [];
    return keys.filter((key) => !NO_KEY.test(key)).map((key) => deedOf(key, modes));
  };
}

/** A key is found by encoding each name, so reading cannot disagree with what a replay sends. */
function deedOf(key: string, modes: Modes): Deed {
  if (/^\P{Cc}/u.test(key)) return { text: key };
  const classic = { ...modes, keyboardFlags: 0, modifyOtherKeys: 0, applicationCursorKeys: key[1] === 'O' };
  const sends = (name: string): boolean =>
    [modes, classic].some((some) => keyNamed(name)(some).replace(/\x1b\[[\d:;]*:3.$/, '') === key);
  const name = key.endsWith('\n') ? 'Enter' : key === '\b' ? 'Ctrl+H' : NAMES.find(sends);
  if (name === undefined) return { line: LEFT_OUT };
  if (name.length === 1 || name === 'Space' || name === 'Backspace') return { text: keyNamed(name)(classic) };
  return { line: TAPE_KEY.test(name) ? name : `Press ${quoteInTape(name)}` };
}
