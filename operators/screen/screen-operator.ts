import {
  asyncScheduler,
  distinctUntilChanged,
  filter,
  map,
  type OperatorFunction,
  pipe,
  type Subscription,
} from 'rxjs';
import { checkOptions } from '../options.js';
import { stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import { checkDuration } from '../time/check-duration.js';
import { emulate } from './emulate.js';
import { EMULATOR_OPTIONS, type EmulateOptions } from './emulate-options.js';
import type { Screen } from './screen.js';

export interface ScreenOptions extends EmulateOptions {
  /** The least time between two frames. The default is 16. */
  readonly intervalMs?: number;
}

/**
 * What a terminal would show of the bytes: at most one frame per interval, and always the final one.
 * It is read-only, so the program's queries go unanswered.
 *
 * ```
 * source  -a-b--------c-d-|
 * screen  -----AB---------(ABCD|)
 * ```
 *
 * @example
 * const last = await lastValueFrom(fromPty('git', ['status']).pipe(screen()));
 */
export function screen(options: ScreenOptions = {}): OperatorFunction<TerminalInput, Screen> {
  const { intervalMs = 16, ...rest } = checkOptions('screen()', options, [...EMULATOR_OPTIONS, 'intervalMs']);
  checkDuration('intervalMs', intervalMs);
  return pipe(
    requestFrames(intervalMs),
    emulate(rest),
    filter((event) => event.type === 'frame'),
    map((event) => event.screen),
    distinctUntilChanged(),
  );
}

/** Unlike `auditTime`, this does not make the end wait for the timer. */
function requestFrames(intervalMs: number): OperatorFunction<TerminalInput, TerminalInput> {
  return stage((emit, lifetime) => {
    let timer: Subscription | undefined;
    lifetime.add(() => timer?.unsubscribe());
    const request = (): void => {
      timer = undefined;
      emit({ type: 'frame' });
    };
    return {
      push(input) {
        timer ??= asyncScheduler.schedule(request, intervalMs);
        emit(input);
      },
      end: () => emit({ type: 'frame', partial: true }),
    };
  });
}
