import { distance } from 'fastest-levenshtein';
import { MAX_SIDE } from '../../drivers/size.js';
import { parseChord } from '../screen/input/chord.js';
import { type Action, type Settings, TapeError } from './tape.js';
import { located, type Token, type Tokens } from './tokens.js';

export const MAX_STEPS = 100_000;

type Unplaced<T> = T extends unknown ? Omit<T, 'at'> : never;
type Step = Unplaced<Action>;
type Read = (tokens: Tokens, settings: Settings) => Step | Step[];

const KEYS = 'Enter Space Tab Escape Backspace Delete Insert Up Down Left Right PageUp PageDown'.split(' ');
/** To VHS, these are words like any other. */
const OUR_COMMANDS = ['Run', 'Press', 'Click', 'Resize', 'Expect', 'Snapshot'];

/** How each command that is a step reads what follows its name. */
export const ACTIONS: Readonly<Record<string, Read>> = {
  ...Object.fromEntries(
    KEYS.map((key): [string, Read] => [
      key,
      (tokens, settings) => ({ type: 'press', key, ...repeats(tokens, settings) }),
    ]),
  ),
  ScrollUp: (tokens, settings) => scroll(-1, repeats(tokens, settings)),
  ScrollDown: (tokens, settings) => scroll(1, repeats(tokens, settings)),
  Ctrl: chord,
  Alt: chord,
  Shift: chord,
  Type: (tokens, { typingSpeed }) => ({ type: 'type', pauseMs: tokens.timeOr(typingSpeed), text: joinedText(tokens) }),
  Sleep: (tokens) => ({ type: 'sleep', ms: tokens.time() }),
  Wait: wait,
  Hide: () => ({ type: 'hide' }),
  Show: () => ({ type: 'show' }),
  Screenshot: (tokens) => ({
    type: 'screenshot',
    path: text(tokens, 'a path that ends in .png or .svg', /\.(png|svg)$/),
  }),
  Copy: (tokens) => ({ type: 'copy', text: joinedText(tokens) }),
  Paste: () => ({ type: 'paste' }),
  Press: press,
  Click: (tokens, { waitTimeout }) => ({
    type: 'click',
    timeoutMs: tokens.timeOr(waitTimeout, 1),
    target: target(tokens),
  }),
  Resize: (tokens) => ({ type: 'resize', cols: tokens.number(2, MAX_SIDE), rows: tokens.number(1, MAX_SIDE) }),
  Expect: expect,
  Snapshot: snapshot,
};

export const COMMANDS = [...Object.keys(ACTIONS), 'Set', 'Output', 'Require', 'Env', 'Source', 'Run'];

/** Whether the token is a string, or a bare word that stands for one. */
function isText({ kind, text, startsLine }: Token): boolean {
  if (kind !== 'word') return kind === 'string';
  return !COMMANDS.includes(text) || (OUR_COMMANDS.includes(text) && !startsLine);
}

export function text(tokens: Tokens, what: string, form = /./): string {
  if (!isText(tokens.next)) throw tokens.missing(`${what}, in quotes`);
  if (!form.test(tokens.next.text)) throw tokens.missing(what);
  return tokens.take().text;
}

function joinedText(tokens: Tokens): string {
  const parts = [text(tokens, 'a text', /^/)];
  while (isText(tokens.next) && !looksLikeCommand(tokens.next, tokens.last)) parts.push(tokens.take().text);
  return parts.join(' ');
}

/** A misspelt command on the line after `Type` would otherwise be typed, and an `Expect` would be lost with it. */
function looksLikeCommand({ kind, text, startsLine }: Token, last: Token): boolean {
  if (kind !== 'word') return false;
  if (!startsLine) return last.kind === 'string' && OUR_COMMANDS.includes(text);
  return /^[A-Z]/.test(text) || COMMANDS.some((command) => distance(command.toLowerCase(), text) <= text.length / 5);
}

function target(tokens: Tokens): string | RegExp {
  const { kind, text } = tokens.next;
  if ((kind !== 'string' && kind !== 'pattern') || text.trim() === '') throw tokens.missing('a "text" or a /pattern/');
  return kind === 'pattern' ? tokens.pattern() : tokens.take().text;
}

function count(tokens: Tokens): number {
  return tokens.next.kind === 'number' ? tokens.number(0, MAX_STEPS) : 1;
}

function repeats(tokens: Tokens, { typingSpeed }: Settings): { pauseMs: number; count: number } {
  return { pauseMs: tokens.timeOr(typingSpeed), count: count(tokens) };
}

function scroll(direction: number, { pauseMs, count }: { pauseMs: number; count: number }): Step {
  return { type: 'scroll', rows: direction * count, pauseMs };
}

function press(tokens: Tokens, { typingSpeed }: Settings): Step {
  const pauseMs = tokens.timeOr(typingSpeed);
  const key = KEYS.includes(tokens.next.text) ? tokens.take().text : text(tokens, 'a key');
  located(tokens.last.at, () => parseChord(key));
  return { type: 'press', key, count: count(tokens), pauseMs };
}

/** Sends what VHS's terminal does: a letter's case is its own with Shift and lost otherwise, and only Alt changes Enter. */
function chord(tokens: Tokens): Step | Step[] {
  const held = [tokens.last.text];
  do {
    if (!tokens.accept('+') || tokens.next.startsLine) throw tokens.missing('a plus and a key, as in Ctrl+C');
    held.push(tokens.take().text);
  } while (['Ctrl', 'Alt', 'Shift'].includes(tokens.last.text));
  const key = held.pop() as string;
  const pressOf = (name: string): Step => {
    const modifiers = name === 'Enter' ? held.filter((modifier) => modifier === 'Alt') : held;
    return { type: 'press', key: [...modifiers, name].join('+'), count: 1, pauseMs: 0 };
  };
  if (KEYS.includes(key)) return pressOf(key);
  if (held.join() === 'Shift') return { type: 'type', text: key, pauseMs: 0 };
  if (held.join() === 'Alt' || [...key].length === 1) return Array.from(key.toLowerCase(), pressOf);
  located(tokens.last.at, () => parseChord([...held, key].join('+')));
  return pressOf(key);
}

function wait(tokens: Tokens, { waitTimeout, waitPattern }: Settings): Step {
  const isScreen = tokens.accept('+') && tokens.oneOf('scope', ['Line', 'Screen']) === 'Screen';
  const timeoutMs = tokens.timeOr(waitTimeout, 1);
  if (tokens.next.kind === 'string') throw tokens.missing('a /pattern/');
  const pattern = tokens.next.kind === 'pattern' ? tokens.pattern() : waitPattern;
  return { type: 'wait', scope: isScreen ? 'screen' : 'line', pattern, timeoutMs };
}

function expect(tokens: Tokens, { waitTimeout }: Settings): Step {
  const timeoutMs = tokens.timeOr(waitTimeout, 1);
  if (tokens.accept('exit')) return { type: 'expect-exit', code: tokens.number(0, 255), timeoutMs };
  const isNot = tokens.accept('not');
  const pane = tokens.accept('pane') ? { pane: target(tokens) } : {};
  const row = tokens.accept('row') ? { row: tokens.number(-MAX_SIDE, MAX_SIDE) } : {};
  const { kind, text, at, startsLine } = tokens.next;
  if (kind === 'word' && !startsLine)
    throw new TapeError(
      at,
      `Expect takes exit CODE, or [not] [pane "TEXT"] [row NUMBER] and a "text" in quotes or a /pattern/, but found ${text}.`,
    );
  return { type: 'expect', isNot, ...pane, ...row, target: target(tokens), timeoutMs };
}

function snapshot(tokens: Tokens, { waitTimeout }: Settings): Step {
  const timeoutMs = tokens.timeOr(waitTimeout, 1);
  const name = text(tokens, 'a name');
  const masks = [];
  while (tokens.accept('mask') || (masks.length > 0 && ['string', 'pattern'].includes(tokens.next.kind)))
    masks.push(target(tokens));
  return { type: 'snapshot', name, masks, timeoutMs };
}
