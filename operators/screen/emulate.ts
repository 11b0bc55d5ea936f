import { defer, type OperatorFunction, pipe, tap } from 'rxjs';
import { traitsOf } from '../engines/engine-option.js';
import { paletteOf } from '../model/theme.js';
import { measureOf } from '../model/widths.js';
import type { TerminalInput } from '../terminal-input.js';
import { builtin } from './builtin.js';
import { checkedDimensions, checkRequest, type EmulateOptions, type Emulator } from './emulate-options.js';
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
  const dimensions = checkedDimensions(options);
  const { emulator, engine, widths, checksums = false, fastForward = true } = options;
  measureOf(widths);
  const theme = paletteOf(options.theme);
  if (emulator !== undefined) return pipe(tap(checkRequest), operatorOf(emulator, options));
  const common = {
    ...dimensions,
    theme,
    checksums,
    takesShortcuts: fastForward,
    measuresClusters: widths !== 'codepoint',
  };
  return (source) => defer(() => source.pipe(tap(checkRequest), builtin({ ...common, ...traitsOf(engine, widths) })));
}

function operatorOf(emulator: Emulator, options: EmulateOptions): OperatorFunction<TerminalInput, TerminalEvent> {
  if (options.engine !== undefined) throw new TypeError('Give `emulator` or `engine`, not both. Leave out `engine`.');
  if (typeof emulator !== 'function')
    throw new TypeError(`emulator must be a function, but got ${JSON.stringify(emulator)}. ${EMULATOR_FORM}`);
  const { cols, rows } = checkedDimensions(options);
  const { scrollback, fastForward, checksums, widths, theme } = options;
  const given = Object.entries({ scrollback, fastForward, checksums, widths, theme }).filter(
    ([, value]) => value !== undefined,
  );
  const operator = emulator({ cols, rows, ...Object.fromEntries(given) });
  if (typeof operator !== 'function') throw new TypeError(`emulator did not return an operator. ${EMULATOR_FORM}`);
  return operator;
}
