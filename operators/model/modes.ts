export type CursorShape = 'block' | 'underline' | 'bar';

/** By the parameter of DECSCUSR. */
export const CURSOR_SHAPES: readonly CursorShape[] = [
  'block',
  'block',
  'block',
  'underline',
  'underline',
  'bar',
  'bar',
];

/** What a program has asked of the terminal, apart from what is in the cells. */
export interface Modes {
  readonly alternateScreen: boolean;
  /** On the alternate screen the wheel sends arrow keys, unless the mouse is reported. */
  readonly alternateScroll: boolean;
  readonly inverseScreen: boolean;
  readonly applicationCursorKeys: boolean;
  readonly applicationKeypad: boolean;
  /** Enter sends CR LF. */
  readonly newline: boolean;
  readonly bracketedPaste: boolean;
  readonly focusEvents: boolean;
  readonly synchronizedOutput: boolean;
  readonly mouse: 'off' | 'clicks' | 'drag' | 'movement';
  readonly mouseEncoding: 'x10' | 'utf8' | 'sgr' | 'urxvt';
  /** Those of kitty's keyboard protocol that are in force. */
  readonly keyboardFlags: number;
  /** xterm's level: 0, 1 or 2. */
  readonly modifyOtherKeys: number;
  readonly cursorVisible: boolean;
  readonly cursorBlink: boolean;
  readonly cursorShape: CursorShape;
  readonly title: string | undefined;
  readonly iconTitle: string | undefined;
}

/** What a soft reset restores. */
export const SOFT_DEFAULTS = {
  applicationCursorKeys: false,
  applicationKeypad: false,
  newline: false,
  bracketedPaste: false,
  focusEvents: false,
  keyboardFlags: 0,
  modifyOtherKeys: 0,
  cursorVisible: true,
  cursorBlink: true,
  cursorShape: 'block',
} as const;

/** What a hard reset restores: everything but the titles, as in xterm. */
export const HARD_DEFAULTS = {
  ...SOFT_DEFAULTS,
  alternateScreen: false,
  alternateScroll: false,
  inverseScreen: false,
  synchronizedOutput: false,
  mouse: 'off',
  mouseEncoding: 'x10',
} as const;

export const INITIAL_MODES: Modes = Object.freeze({ ...HARD_DEFAULTS, title: undefined, iconTitle: undefined });

type PrivateMode = { [Key in keyof Modes]: readonly [key: Key, on: Modes[Key], off: Modes[Key]] }[keyof Modes];

/** The DEC private modes that a `Screen` shows. */
export const PRIVATE_MODES: Partial<Record<number, PrivateMode>> = {
  1: ['applicationCursorKeys', true, false],
  5: ['inverseScreen', true, false],
  12: ['cursorBlink', true, false],
  25: ['cursorVisible', true, false],
  47: ['alternateScreen', true, false],
  66: ['applicationKeypad', true, false],
  1000: ['mouse', 'clicks', 'off'],
  1002: ['mouse', 'drag', 'off'],
  1003: ['mouse', 'movement', 'off'],
  1004: ['focusEvents', true, false],
  1005: ['mouseEncoding', 'utf8', 'x10'],
  1006: ['mouseEncoding', 'sgr', 'x10'],
  1007: ['alternateScroll', true, false],
  1015: ['mouseEncoding', 'urxvt', 'x10'],
  1047: ['alternateScreen', true, false],
  1049: ['alternateScreen', true, false],
  2004: ['bracketedPaste', true, false],
  2026: ['synchronizedOutput', true, false],
};
