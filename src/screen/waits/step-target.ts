import type { Observable } from 'rxjs';
import type { PtyExit } from '../../../drivers/pty/pty-process.js';
import type { LiveScreen } from '../live-screen.js';

/** What waits and locators need of a screen. A shell's screen changes when a command moves to the background. */
export type ScreenView = Pick<LiveScreen, 'screens$' | 'look' | 'catchUp' | 'barrier' | 'send' | 'sinceInput'>;

/** A `Terminal`'s program, or a `Shell`. */
export interface StepTarget {
  screen(): ScreenView;
  /** Gives the program's exit, or nothing for a shell that has been closed. */
  readonly ended$: Observable<PtyExit | undefined>;
  /** Completes once a quiet screen means that the program is idle, and not that it is still starting. */
  readonly started$?: Observable<never>;
  /** The `timeoutMs` that was given to `launch`. */
  readonly timeoutMs?: number;
}
