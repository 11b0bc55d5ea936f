import { defer, merge, type OperatorFunction, Subject, tap } from 'rxjs';
import { checkedDimensions, checkedSize, type EmulatorOptions } from '../../drivers/emulator/emulator.js';
import { isRequest } from '../bytes.js';
import { guard } from '../guard/guard.js';
import type { GuardedInput, TerminalInput } from '../guard/messages.js';
import { stage } from '../stage.js';
import { EmulatorStage, type TerminalEvent } from './twin/emulator-stage.js';

export interface EmulateOptions extends EmulatorOptions {
  /** Skips output that would scroll away unseen, which changes no result. On by default. */
  readonly fastForward?: boolean;
}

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
  const { cols, rows, scrollback } = checkedDimensions(options);
  return (source) =>
    defer(() => {
      const ownRequests = new Subject<TerminalInput>();
      return merge(ownRequests, source.pipe(tap({ next: checkRequest, complete: () => ownRequests.complete() }))).pipe(
        guard({ cols, rows, skipBeyond: options.fastForward === false ? undefined : scrollback }),
        stage<GuardedInput, TerminalEvent>((emit, lifetime) => {
          const emulator = new EmulatorStage(options, emit, () => ownRequests.next({ type: 'frame' }));
          lifetime.add(() => emulator.dispose());
          return emulator;
        }),
      );
    });
}

function checkRequest(input: TerminalInput): void {
  if (isRequest(input) && input.type === 'resize') {
    checkedSize({ cols: input.cols ?? Number.NaN, rows: input.rows ?? Number.NaN });
  }
}
