import type { Screen } from './screen.js';

export type TerminalEvent =
  | { readonly type: 'frame'; readonly screen: Screen }
  | { readonly type: 'bell' }
  /** The program has copied this text, by OSC 52. */
  | { readonly type: 'clipboard'; readonly text: string }
  /** The answer to a query. Whoever owns the pty writes it to the program. */
  | { readonly type: 'reply'; readonly bytes: Uint8Array }
  | { readonly type: 'alternate-screen'; readonly active: boolean };

/** A synchronised update that has not ended after this long is shown as it is. */
export const UPDATE_TIMEOUT_MS = 1000;
