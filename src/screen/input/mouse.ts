// See "Mouse Tracking" in xterm's control sequences document.
import type { Modes } from '../../../operators/model/modes.js';
import { keyNamed } from './keys.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface MouseOptions {
  readonly button?: 'left' | 'middle' | 'right';
  readonly shift?: boolean;
  readonly alt?: boolean;
  readonly ctrl?: boolean;
}

export const MOUSE_OPTIONS = ['button', 'shift', 'alt', 'ctrl'] as const;

export type MouseAction = 'press' | 'release' | 'drag' | 'move' | 'wheel-up' | 'wheel-down';

const BUTTONS = { left: 0, middle: 1, right: 2 };
const NO_BUTTON = 3;
const MOTION = 32;
const WHEEL = 64;
const SCROLL_KEYS: Partial<Record<MouseAction, string>> = { 'wheel-up': 'ArrowUp', 'wheel-down': 'ArrowDown' };

/** What a terminal in these modes sends for a mouse action. That is nothing unless the program has asked for it. */
export function encodeMouse(action: MouseAction, { x, y }: Point, options: MouseOptions, modes: Modes): Buffer {
  const { button = 'left', shift, alt, ctrl } = options;
  if (!Object.hasOwn(BUTTONS, button)) throw new RangeError(`button must be left, middle or right, but got ${button}.`);
  const arrow = modes.mouse === 'off' && modes.alternateScroll && modes.alternateScreen && SCROLL_KEYS[action];
  if (arrow) return Buffer.from(keyNamed(arrow)(modes));

  const wanted = {
    off: false,
    clicks: action !== 'drag' && action !== 'move',
    drag: action !== 'move',
    movement: true,
  };
  if (!wanted[modes.mouse]) return Buffer.alloc(0);

  const { mouseEncoding } = modes;
  const code =
    {
      press: BUTTONS[button],
      release: mouseEncoding === 'sgr' ? BUTTONS[button] : NO_BUTTON,
      drag: MOTION + BUTTONS[button],
      move: MOTION + NO_BUTTON,
      'wheel-up': WHEEL,
      'wheel-down': WHEEL + 1,
    }[action] +
    (shift ? 4 : 0) +
    (alt ? 8 : 0) +
    (ctrl ? 16 : 0);
  if (mouseEncoding === 'sgr') return Buffer.from(`\x1b[<${code};${x + 1};${y + 1}${action === 'release' ? 'm' : 'M'}`);
  if (mouseEncoding === 'urxvt') return Buffer.from(`\x1b[${code + 32};${x + 1};${y + 1}M`);
  const values = [code + 32, x + 33, y + 33];
  if (mouseEncoding === 'utf8') return Buffer.from(`\x1b[M${String.fromCharCode(...values)}`);
  if (values.some((value) => value > 255)) {
    throw new RangeError(
      `The program's mouse protocol cannot express (${x}, ${y}): it ends at 222. Use a smaller terminal.`,
    );
  }
  return Buffer.from([0x1b, 0x5b, 0x4d, ...values]);
}

/** The cells on a straight line, without the first. */
export function pathBetween(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps }, (_, index) => ({
    x: Math.round(from.x + ((to.x - from.x) * (index + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (index + 1)) / steps),
  }));
}
