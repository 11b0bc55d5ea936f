import type { Modes } from '../../model/modes.js';
import type { TerminalRequest } from '../../terminal-input.js';

/** What comes out of the guard. All the bytes in these are safe to give to either engine. */
export type GuardedInput =
  | TerminalRequest
  /** `lastGlyph` is the offset of the character that a following `combine` would join. */
  | { readonly type: 'draw'; readonly bytes: Uint8Array; readonly lastGlyph: number | undefined }
  | { readonly type: 'combine'; readonly mark: string }
  /** A question for the engine. */
  | { readonly type: 'query'; readonly bytes: Uint8Array }
  /** The guard's own answer to a question. */
  | { readonly type: 'reply'; readonly bytes: Uint8Array }
  | { readonly type: 'modes'; readonly modes: Modes }
  | { readonly type: 'clipboard'; readonly text: string }
  | { readonly type: 'bell' }
  | { readonly type: 'clear-scrollback' }
  | { readonly type: 'begin-update' | 'end-update' };
