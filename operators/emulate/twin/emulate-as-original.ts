import { defer, merge, type OperatorFunction, Subject, tap } from 'rxjs';
import { checkedDimensions } from '../../../drivers/emulator/emulator.js';
import { guard } from '../../guard/guard.js';
import type { GuardedInput, TerminalInput } from '../../guard/messages.js';
import { stage } from '../../stage.js';
import { checkRequest, type EmulateOptions } from '../options.js';
import type { TerminalEvent } from '../terminal-event.js';
import { EmulatorStage } from './emulator-stage.js';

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
