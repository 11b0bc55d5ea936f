import { asyncScheduler, type OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';

export interface Keystroke {
  readonly bytes: Uint8Array;
  /** Names the command that is reading a line without echo, if one is. */
  readonly hiddenBy: number | undefined;
}

/** Keys that come this soon after each other are taken for one password. */
const SAME_BREATH_MS = 2000;
/** Enter, and Ctrl+D. */
const LINE_ENDS = [0x0d, 0x0a, 0x04];
/** Ctrl+C, Ctrl+Z and Ctrl+\. */
const SIGNAL_KEYS = [0x03, 0x1a, 0x1c];

/**
 * Holds a line that a person begins without echo until it ends, and drops it if its prompt has gone by then. Left in the
 * tty, half a password would go to whoever reads next. The prompt loses nothing, since it reads only whole lines.
 *
 * ```
 * prompt       hidden      hidden  echoing
 * source       -a-b-⏎------c-------d-⏎--e-|
 * secretLines  -----ab⏎-----------------e-|
 * ```
 *
 * @example
 * keystrokes$.pipe(secretLines()).subscribe((bytes) => command.write(bytes));
 */
export function secretLines(): OperatorFunction<Keystroke, Uint8Array> {
  return stage((emit) => {
    let line: { readonly hiddenBy: number; readonly parts: Uint8Array[] } | undefined;
    let lastAt = 0;
    return {
      push({ bytes, hiddenBy }: Keystroke): void {
        const now = asyncScheduler.now();
        const isSignal = bytes.some((byte) => SIGNAL_KEYS.includes(byte));
        if (isSignal || (line?.hiddenBy !== hiddenBy && now - lastAt >= SAME_BREATH_MS)) line = undefined;
        lastAt = now;
        if (hiddenBy !== undefined && !isSignal) line ??= { hiddenBy, parts: [] };
        if (!line) {
          emit(bytes);
          return;
        }
        line.parts.push(bytes);
        if (!bytes.some((byte) => LINE_ENDS.includes(byte))) return;
        if (line.hiddenBy === hiddenBy) emit(Buffer.concat(line.parts));
        line = undefined;
      },
    };
  });
}
