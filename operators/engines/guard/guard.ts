import type { OperatorFunction } from 'rxjs';
import { checkOptions } from '../../options.js';
import { ScrollRun } from '../../screen/fast-forward/scroll-run.js';
import { stage } from '../../stage.js';
import type { TerminalInput } from '../../terminal-input.js';
import type { GuardedInput } from './guarded-input.js';
import { Sanitizer } from './sanitizer.js';

export interface GuardOptions {
  readonly cols?: number;
  readonly rows?: number;
  /** Switches fast-forward on: output is skipped if it would scroll past the screen and this many more rows unseen. */
  readonly skipBeyond?: number;
}

/**
 * Stands in front of an emulator. Whatever a program prints, only whole, well-formed, bounded sequences that both
 * engines are known to survive come out. Modes, titles, bells and copies, which need no engine, come out as messages.
 *
 * ```
 * source  --(a ESC [ 9 9)--(9 9 9 C BEL)--|
 * guard   --(draw a)-------(bell, draw ESC[80C)--|
 * ```
 *
 * @example
 * bytes$.pipe(guard({ cols: 80, rows: 24 }), filter((message) => message.type === 'bell'));
 */
export function guard(options: GuardOptions = {}): OperatorFunction<TerminalInput, GuardedInput> {
  const { cols = 80, rows = 24, skipBeyond } = checkOptions('guard()', options, ['cols', 'rows', 'skipBeyond']);
  return stage((emit) => {
    const sanitizer = new Sanitizer({ cols, rows }, emit);
    return skipBeyond === undefined ? sanitizer : new ScrollRun(skipBeyond, sanitizer, sanitizer);
  });
}
