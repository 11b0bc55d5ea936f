import type { OperatorFunction } from 'rxjs';
import { checkedSize, type Size } from '../../drivers/size.js';
import { isRequest } from '../bytes.js';
import type { ThemeChoice } from '../model/theme.js';
import type { Widths } from '../model/widths.js';
import type { TerminalInput } from '../terminal-input.js';
import type { TerminalEvent } from './terminal-event.js';

const MAX_SCROLLBACK = 1_000_000;

export interface EmulatorOptions extends Partial<Size> {
  /** How many rows that scroll off the top are kept. The default is 1,000. */
  readonly scrollback?: number;
}

export interface EmulateOptions extends EmulatorOptions {
  /** Takes shortcuts, and skips output that would scroll away unseen. That changes no result. On by default. */
  readonly fastForward?: boolean;
  /** Answers DECRQCRA, with which a program can read the screen back. Off by default. */
  readonly checksums?: boolean;
  /** `cluster`, the default, puts a grapheme cluster in one cell. `codepoint` goes by each code point's East Asian width. */
  readonly widths?: Widths;
  /** The terminal's own colours, which a program is told when it asks. The default is `'dark'`. */
  readonly theme?: ThemeChoice;
  /** What folds the bytes in place of ptyrx's own model: `libvterm`, `xtermjs`, or a function of yours. */
  readonly emulator?: Emulator;
}

/** The names of `EmulateOptions`. */
export const EMULATOR_OPTIONS = [
  'cols',
  'rows',
  'scrollback',
  'fastForward',
  'checksums',
  'widths',
  'theme',
  'emulator',
] as const;

/** What an emulator is called with. Besides the size, it has only those options that were given. */
export type EmulatorSettings = Size & Omit<EmulateOptions, 'emulator'>;

/** Makes an operator with the inputs and events of `emulate()`. It must answer each request for a frame at once. */
export type Emulator = (settings: EmulatorSettings) => OperatorFunction<TerminalInput, TerminalEvent>;

/** Fills in the defaults, and throws a `RangeError` for a value outside the limits. */
export function checkedDimensions({ scrollback = 1000, ...size }: EmulatorOptions): Size & { scrollback: number } {
  if (!Number.isInteger(scrollback) || scrollback < 0 || scrollback > MAX_SCROLLBACK) {
    throw new RangeError(`scrollback must be a whole number from 0 to ${MAX_SCROLLBACK}, but got ${scrollback}.`);
  }
  return { ...checkedSize(size), scrollback };
}

export function checkRequest(input: TerminalInput): void {
  if (isRequest(input) && input.type === 'resize') {
    checkedSize({ cols: input.cols ?? Number.NaN, rows: input.rows ?? Number.NaN });
  }
}
