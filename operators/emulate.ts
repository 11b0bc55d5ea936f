import { type OperatorFunction, pipe, tap } from 'rxjs';
import { checkRequest, type EmulateOptions } from './emulate-options.js';
import { checkedDimensions } from './engines/emulator.js';
import { FastForward } from './fast-forward/fast-forward.js';
import { WrapRun } from './fast-forward/wrap-run.js';
import { ScreenStage } from './screen/builtin-stage.js';
import type { TerminalEvent } from './screen/terminal-event.js';
import { stage } from './stage.js';
import { measureOf } from './terminal/widths.js';
import type { TerminalInput } from './terminal-input.js';

/**
 * A terminal. Bytes and requests go in, in one order; frames, bells and replies to the program's queries come out.
 * A frame is made only when it is asked for, or when a synchronised update times out. The emulator belongs to the
 * subscription, and is freed with it.
 *
 * ```
 * source   --(hi BEL)--(ESC[6n)--{frame}--|
 * emulate  --bell------reply-----frame----|
 * ```
 *
 * @example
 * concat(bytes$, of({ type: 'frame' } as const)).pipe(emulate({ cols: 100, rows: 30 }));
 */
export function emulate(options: EmulateOptions = {}): OperatorFunction<TerminalInput, TerminalEvent> {
  const { scrollback } = checkedDimensions(options);
  measureOf(options.widths);
  return pipe(
    tap(checkRequest),
    stage<TerminalInput, TerminalEvent>((emit, lifetime, feed) => {
      const screen = new ScreenStage(options, emit, lifetime, () => feed({ type: 'frame' }));
      return options.fastForward === false ? screen : new FastForward(scrollback, new WrapRun(scrollback, screen));
    }),
  );
}
