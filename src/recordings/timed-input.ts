import { filter, map, type OperatorFunction, pipe } from 'rxjs';
import type { Theme } from '../../operators/model/theme.js';
import type { TerminalInput } from '../../operators/terminal-input.js';

/** Less than a recorder's microsecond, and more than the error in a sum such as 0.1 + 0.2. */
const ROUNDING_SECONDS = 1e-7;

/** The label of an asciicast's marker. What follows it is the program's answer to being hung up on. */
export const CLOSED_MARKER = 'ptyrx closed the terminal';

/** How a recording's header says that it is to be shown. */
export interface Showing {
  theme?: Theme;
  idleLimitMs?: number;
}

export interface TimedInput extends Readonly<Showing> {
  /** Since the start of the recording. It never goes back. */
  readonly seconds: number;
  readonly input: TerminalInput;
  readonly isAfterClose?: boolean;
}

/** The inputs up to and including those at this time. The rest is still read, so that a fault in it is reported. */
export function upTo(lastSeconds = Infinity): OperatorFunction<TimedInput, TerminalInput> {
  return pipe(
    filter(({ seconds }) => seconds <= lastSeconds + ROUNDING_SECONDS),
    map(({ input }) => input),
  );
}
