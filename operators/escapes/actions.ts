import type { ColorSlot } from './palette.js';
import type { PenChange } from './pen.js';
import type { Query } from './queries.js';
import type { Rectangle } from './rectangle.js';

/** Their `count` is at least 1. `to-column` and `to-row` count from 1. */
export type CountedType =
  | 'up'
  | 'down'
  | 'forward'
  | 'back'
  | 'lines-down'
  | 'lines-up'
  | 'to-column'
  | 'to-row'
  | 'by-columns'
  | 'by-rows'
  | 'tab'
  | 'back-tab'
  | 'insert-characters'
  | 'delete-characters'
  | 'erase-characters'
  | 'insert-lines'
  | 'delete-lines'
  | 'insert-columns'
  | 'delete-columns'
  | 'scroll-up'
  | 'scroll-down'
  | 'scroll-left'
  | 'scroll-right'
  | 'repeat';

export type BareType =
  | 'bell'
  | 'backspace'
  | 'carriage-return'
  | 'index'
  | 'reverse-index'
  | 'next-line'
  | 'back-index'
  | 'forward-index'
  | 'set-tab'
  | 'save-cursor'
  | 'restore-cursor'
  | 'alignment-test'
  | 'clear-scrollback'
  | 'soft-reset'
  | 'hard-reset'
  /** A well-formed ESC or CSI sequence that means nothing here. */
  | 'ignored';

/** Their `value` is the sequence's parameter, or 0. */
export type SelectorType =
  | 'clear-tabs'
  | 'save-mode'
  | 'restore-mode'
  | 'cursor-style'
  | 'protect'
  | 'push-title'
  | 'pop-title'
  | 'push-key-flags'
  | 'pop-key-flags'
  | 'modify-other-keys';

/** 0 is from the cursor on, 1 up to the cursor, and 2 all. */
export type ErasedPart = 0 | 1 | 2;

/** What a program's output asks of a terminal. An action is valid only during the call that it is passed to. */
export type Action =
  /** A run of printable ASCII. */
  | { readonly type: 'text'; readonly bytes: Buffer; readonly start: number; readonly end: number }
  /** Any other printable code point. */
  | { readonly type: 'character'; readonly value: number }
  /** `value` is the byte: LF, VT or FF. */
  | { readonly type: 'line-feed'; readonly value: number }
  | { readonly type: 'pen'; readonly change: PenChange }
  | { readonly type: BareType }
  | { readonly type: CountedType; readonly count: number }
  | { readonly type: SelectorType; readonly value: number }
  /** The row and the column, from 1. */
  | { readonly type: 'move-to'; readonly first: number; readonly second: number }
  /** From 1. A `second` of 0 is the edge of the screen. While side margins are off, those save the cursor instead. */
  | { readonly type: 'scroll-region' | 'side-margins'; readonly first: number; readonly second: number }
  /** One that is selective spares protected cells. */
  | { readonly type: 'erase-line' | 'erase-screen'; readonly value: ErasedPart; readonly isSelective: boolean }
  | { readonly type: 'mode' | 'private-mode'; readonly value: number; readonly on: boolean }
  /** kitty's flags, and whether they replace (1), join (2) or leave (3) those in force. */
  | { readonly type: 'set-key-flags'; readonly first: number; readonly second: number }
  /** `value` is the number of one of the sets G0 to G3. */
  | { readonly type: 'designate-charset'; readonly value: number; readonly text: string }
  | { readonly type: 'shift-charset' | 'shift-charset-once'; readonly value: number }
  /** `value` is 1 for the icon's, 2 for the window's, and 0 for both. */
  | { readonly type: 'title'; readonly value: number; readonly text: string }
  /** Text for the clipboard. */
  | { readonly type: 'copy'; readonly text: string }
  /** An empty URI ends the link. */
  | { readonly type: 'link'; readonly text: string }
  /** `text` is `#rrggbb`, or empty for the default. */
  | { readonly type: 'color'; readonly slot: ColorSlot | 'indexed'; readonly text: string }
  /** `value` is the character's code. */
  | { readonly type: 'fill-rectangle'; readonly rectangle: Rectangle; readonly value: number }
  | { readonly type: 'erase-rectangle'; readonly rectangle: Rectangle; readonly isSelective: boolean }
  | { readonly type: 'query'; readonly query: Query };

export interface ActionHandler {
  apply(action: Action): void;
}
