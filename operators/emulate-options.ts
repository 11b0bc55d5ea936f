import { isRequest } from './bytes.js';
import { checkedSize, type EmulatorOptions } from './engines/emulator.js';
import type { Widths } from './terminal/widths.js';
import type { TerminalInput } from './terminal-input.js';

export interface EmulateOptions extends EmulatorOptions {
  /** Skips output that would scroll away unseen, which changes no result. On by default. */
  readonly fastForward?: boolean;
  /** Answers DECRQCRA, with which a program can read the screen back. Off by default. */
  readonly checksums?: boolean;
  /** `cluster`, the default, puts a grapheme cluster in one cell. `codepoint` goes by the engine's own table. */
  readonly widths?: Widths;
}

export function checkRequest(input: TerminalInput): void {
  if (isRequest(input) && input.type === 'resize') {
    checkedSize({ cols: input.cols ?? Number.NaN, rows: input.rows ?? Number.NaN });
  }
}
