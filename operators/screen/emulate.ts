import { type OperatorFunction, pipe, tap } from 'rxjs';
import { paletteOf } from '../model/theme.js';
import { measureOf } from '../model/widths.js';
import { checkOptions } from '../options.js';
import { stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import { BuiltinStage } from './builtin-stage.js';
import {
  checkedDimensions,
  checkRequest,
  EMULATOR_OPTIONS,
  type EmulateOptions,
  type Emulator,
  type EmulatorSettings,
} from './emulate-options.js';
import { ScrollRun } from './fast-forward/scroll-run.js';
import { WrapRun } from './fast-forward/wrap-run.js';
import type { ModelOptions } from './model-options.js';
import type { TerminalEvent } from './terminal-event.js';

const EMULATOR_FORM = 'Pass the function itself, as in `emulator: libvterm`. It is called with the size.';

/**
 * A terminal. Bytes and requests go in, in one order; frames, bells and replies to the program's queries come out.
 * A frame is made only when it is asked for, or when a synchronised update times out. ptyrx's own model folds
 * the bytes, unless `emulator` names another. Each subscription has a terminal of its own.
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
  const { emulator, ...given } = checkOptions('emulate()', options, EMULATOR_OPTIONS);
  const { widths, checksums = false, fastForward = true } = given;
  const { cols, rows, scrollback } = checkedDimensions(given);
  const model: ModelOptions = {
    cols,
    rows,
    scrollback,
    measure: measureOf(widths),
    measuresClusters: widths !== 'codepoint',
    theme: paletteOf(given.theme),
    checksums,
    takesShortcuts: fastForward,
  };
  return pipe(
    tap(checkRequest),
    emulator === undefined ? builtin(model) : operatorOf(emulator, { ...given, cols, rows }),
  );
}

function builtin(options: ModelOptions): OperatorFunction<TerminalInput, TerminalEvent> {
  return stage((emit, lifetime, feed) => {
    const model = new BuiltinStage(options, emit, lifetime, () => feed({ type: 'frame' }));
    if (!options.takesShortcuts) return model;
    return new ScrollRun(options.scrollback, model, new WrapRun(options.scrollback, model), model);
  });
}

function operatorOf(emulator: Emulator, settings: EmulatorSettings): OperatorFunction<TerminalInput, TerminalEvent> {
  if (typeof emulator !== 'function')
    throw new TypeError(`emulator must be a function, but got ${JSON.stringify(emulator)}. ${EMULATOR_FORM}`);
  const operator = emulator(settings);
  if (typeof operator !== 'function') throw new TypeError(`emulator did not return an operator. ${EMULATOR_FORM}`);
  return operator;
}
