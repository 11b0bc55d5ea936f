import type { MarkEvent } from '../commands/marks.js';
import type { Interlude } from './between-commands.js';
import type { StopSignal } from './escalation.js';

export type HandshakeInput =
  | MarkEvent
  /** One at a time: the next may come once this one has settled. */
  | { readonly type: 'run'; readonly text: string; readonly timeoutMs?: number }
  /** Tells the command to stop. */
  | { readonly type: 'stop' }
  /** Gives the shell up. */
  | { readonly type: 'close' }
  | { readonly type: 'exit'; readonly exitCode: number };

export interface Outcome {
  /** False only when it is certain that the command never started, so that it may be asked for again. */
  readonly ran: boolean;
  /** Undefined when neither the shell nor its exit gave one. */
  readonly exitCode: number | undefined;
  readonly shellExited: boolean;
  /** We closed the shell while it ran. */
  readonly isKilled?: true;
}

/** What the owner of the shell must do, or may want to know. */
export type HandshakeEffect =
  /** For the screen, and if `isPrinted` for the command too. */
  | { readonly type: 'output'; readonly bytes: Uint8Array; readonly isPrinted: boolean }
  /** Output that is no command's. */
  | ({ readonly type: 'interlude' } & Interlude)
  | { readonly type: 'clear-screen' }
  | { readonly type: 'cwd'; readonly cwd: string }
  /** These four are the transport's verbs. */
  | { readonly type: 'release'; readonly ticket: string }
  | { readonly type: 'rearm' }
  | { readonly type: 'deliver'; readonly ticket: string; readonly text: string }
  | { readonly type: 'signal'; readonly signal: StopSignal; readonly repeat: boolean }
  /** See whether a question blocks the way to the shell. */
  | { readonly type: 'check-start' }
  /** Read what has come, since a deadline is about to pass. */
  | { readonly type: 'catch-up' }
  /** The shell waits for a command for the first time. */
  | { readonly type: 'opened' }
  | { readonly type: 'started' | 'timed-out' | 'ended' }
  /** Exactly once for each `run`. */
  | { readonly type: 'settled'; readonly outcome: Outcome }
  /** The shell has missed the deadline of this state. `hang-up` follows. */
  | { readonly type: 'stuck'; readonly state: 'starting' | 'prompting' | 'delivered' | 'ending' }
  | { readonly type: 'hang-up' }
  /** The last effect. Without a code, the shell has outlived even the hang-up. */
  | { readonly type: 'gone'; readonly exitCode: number | undefined };
