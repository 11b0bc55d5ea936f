/** What can be asked of a terminal, in order with the program's bytes. */
export type TerminalRequest =
  | { readonly type: 'resize'; readonly cols: number; readonly rows: number }
  | { readonly type: 'reset' }
  /** Answered by one frame. During a synchronised update that is the last whole one, unless `partial` is set. */
  | { readonly type: 'frame'; readonly partial?: boolean }
  /** While enabled, the end of each synchronised update gives a frame. */
  | { readonly type: 'watch'; readonly enabled: boolean };

export type TerminalInput = Uint8Array | TerminalRequest;
