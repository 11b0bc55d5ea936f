import type { Position, Size } from '../screen/geometry.js';
import type { Row } from '../screen/row.js';
import type { PackedStyle } from '../screen/style.js';

export type EngineName = 'libvterm' | 'xterm';

/**
 * What a terminal emulator must offer. It may trust its input, which has been through the guard. It puts the rows that
 * scroll off in the scrollback that it was made with.
 */
export interface Engine {
  readonly name: EngineName;
  /** `lastGlyph` is the offset of the character that a combining mark could join next, if there is one. */
  write(bytes: Uint8Array, lastGlyph?: number): void;
  /** Joins a combining mark to the last character that was written. */
  combine(mark: string): void;
  /** What the engine has answered to the queries written so far. */
  takeReplies(): Uint8Array;
  /** Only called when both screens are blank, the primary one is active, and there are no margins. */
  setSize(size: Size): void;
  /** The rows that may have changed since the last call, from `start` up to `end`. */
  takeDamage(): { start: number; end: number };
  /** The row is valid until the next call on the engine. */
  row(y: number): Row;
  /** Whether a soft wrap joins row `y` to the one above. */
  continues(y: number): boolean;
  setContinues(y: number, continues: boolean): void;
  cursor(): Position;
  pen(): PackedStyle;
  dispose(): void;
}
