import { defer, merge, type OperatorFunction, Subject, tap } from 'rxjs';
import { checkRequest, type EmulateOptions } from '../emulate-options.js';
import type { TerminalEvent } from '../screen/terminal-event.js';
import { stage } from '../stage.js';
import type { GuardedInput, TerminalInput } from '../terminal-input.js';
import { checkedDimensions } from './emulator.js';
import { EmulatorStage } from './emulator-stage.js';
import { guard } from './guard/guard.js';

/**
 * `emulate()` for the vtermdriver protocol, whose clients test against libvterm's own behaviour. Only the guard stands
 * in front of the engine, so the widths, the replies and the quirks are the engine's. There is no scrollback.
 *
 * ```
 * source             --(hi BEL)--(ESC[6n)--{frame}--|
 * emulateAsOriginal  --bell------reply-----frame----|
 * ```
 */
export function emulateAsOriginal(options: EmulateOptions = {}): OperatorFunction<TerminalInput, TerminalEvent> {
  const { cols, rows } = checkedDimensions(options);
  return (source) =>
    defer(() => {
      const ownRequests = new Subject<TerminalInput>();
      return merge(ownRequests, source.pipe(tap({ next: checkRequest, complete: () => ownRequests.complete() }))).pipe(
        guard({ cols, rows, skipBeyond: options.fastForward === false ? undefined : 0 }),
        stage<GuardedInput, TerminalEvent>((emit, lifetime) => {
          const emulator = new EmulatorStage(options, emit, () => ownRequests.next({ type: 'frame' }));
          lifetime.add(() => emulator.dispose());
          return emulator;
        }),
      );
    });
}
