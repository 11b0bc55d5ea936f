import type { Modes } from './model/modes.js';

/** What can be asked of a terminal, in order with the program's bytes. */
export type TerminalRequest =
  | { readonly type: 'resize'; readonly cols: number; readonly rows: number }
  | { readonly type: 'reset' }
  /** Answered by one frame. During a synchronised update that is the last whole one, unless `partial` is set. */
  | { readonly type: 'frame'; readonly partial?: boolean }
  /** While enabled, the end of each synchronised update gives a frame. */
  | { readonly type: 'watch'; readonly enabled: boolean };

export type TerminalInput = Uint8Array | TerminalRequest;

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
