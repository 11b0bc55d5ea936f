import { MAX_SIDE } from '../../drivers/size.js';
import { type Settings, SHELLS, TapeError } from './tape.js';
import type { Tokens } from './tokens.js';

const MAX_PIXELS = 8192;

type Read<T> = (tokens: Tokens) => T;
const pixels =
  (min: number): Read<number> =>
  (tokens) =>
    tokens.number(min, MAX_PIXELS);
const decimal =
  (min: number, max: number): Read<number> =>
  (tokens) =>
    tokens.number(min, max, 'number');
const flag: Read<boolean> = (tokens) => tokens.oneOf('value', ['true', 'false']) === 'true';

/** Each setting's default, and how its value is read. */
export const SETTINGS: { [Name in keyof Settings]: [Settings[Name], Read<Settings[Name]>] } = {
  width: [1200, pixels(1)],
  height: [600, pixels(1)],
  padding: [60, pixels(0)],
  fontSize: [22, (tokens) => tokens.number(1, 500)],
  fontFamily: [undefined, name],
  letterSpacing: [1, decimal(-100, 500)],
  lineHeight: [1, decimal(0.1, 100)],
  margin: [0, pixels(0)],
  marginFill: ['#171717', fill],
  borderRadius: [0, pixels(0)],
  windowBar: ['', (tokens) => tokens.oneOf('window bar', ['', 'Colorful', 'ColorfulRight', 'Rings', 'RingsRight'])],
  windowBarSize: [30, pixels(0)],
  typingSpeed: [50, (tokens) => tokens.time()],
  framerate: [50, (tokens) => tokens.number(1, 1000)],
  playbackSpeed: [1, decimal(0.01, 1000)],
  loopOffset: [0, percentage],
  waitTimeout: [15_000, (tokens) => tokens.time(1)],
  waitPattern: [/>$/u, (tokens) => tokens.pattern()],
  cursorBlink: [true, flag],
  shell: ['bash', (tokens) => tokens.oneOf('shell', SHELLS)],
  theme: ['', theme],
  columns: [undefined, (tokens) => tokens.number(2, MAX_SIDE)],
  rows: [undefined, (tokens) => tokens.number(1, MAX_SIDE)],
  isolate: [false, flag],
};

export function defaultSettings(): Settings {
  return Object.fromEntries(Object.entries(SETTINGS).map(([key, [value]]) => [key, value])) as unknown as Settings;
}

function name(tokens: Tokens): string {
  const { kind, startsLine } = tokens.next;
  if (kind !== 'string' && (kind !== 'word' || startsLine)) throw tokens.missing('a value in quotes');
  return tokens.take().text;
}

function fill(tokens: Tokens): string {
  if (/^#(?![\da-f]{6}$)/i.test(tokens.next.text)) throw tokens.missing('a colour such as "#6b50ff"');
  return name(tokens);
}

function percentage(tokens: Tokens): number {
  const value = tokens.number(0, 10_000, 'number');
  tokens.accept('%');
  return value % 100;
}

function theme(tokens: Tokens): Settings['theme'] {
  if (!tokens.next.text.startsWith('{')) return name(tokens).trim();
  const { text, at } = tokens.take();
  try {
    // Themes that are copied from elsewhere have other fields too, and only text can be a colour.
    return Object.fromEntries(
      Object.entries<string>(JSON.parse(text)).filter(([, value]) => typeof value === 'string'),
    );
  } catch (error) {
    throw new TapeError(at, `The theme is not valid JSON: ${(error as Error).message}.`);
  }
}
