import type { OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import { BuiltinStage } from './builtin-stage.js';
import { FastForward } from './fast-forward/fast-forward.js';
import { ScrollRun } from './fast-forward/scroll-run.js';
import { WrapRun } from './fast-forward/wrap-run.js';
import type { ModelOptions } from './model-options.js';
import type { TerminalEvent } from './terminal-event.js';

/** ptyrx's own emulator, which `emulate()` uses unless it is given another. */
export function builtin(options: ModelOptions): OperatorFunction<TerminalInput, TerminalEvent> {
  return stage((emit, lifetime, feed) => {
    const model = new BuiltinStage(options, emit, lifetime, () => feed({ type: 'frame' }));
    if (!options.takesShortcuts) return model;
    const wrapping = new WrapRun(options.scrollback, model);
    return new FastForward(new ScrollRun(options.scrollback, wrapping, model), wrapping);
  });
}
