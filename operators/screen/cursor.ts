import type { CursorShape } from '../model/modes.js';

export interface Cursor {
  readonly x: number;
  readonly y: number;
  readonly visible: boolean;
  readonly blink: boolean;
  readonly shape: CursorShape;
}
