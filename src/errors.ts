import { PtyrxError } from '../drivers/errors.js';
import type { Screen } from '../operators/screen/screen.js';

export type ShellErrorCode =
  | 'UNSUPPORTED_SHELL'
  | 'START_FAILED'
  | 'START_TIMEOUT'
  | 'LOGIN_PROMPT'
  | 'BAD_COMMAND'
  | 'LOST_CWD'
  | 'NO_JOB'
  | 'CLOSED';

/** A shell could not be opened, or a command could not be run. A command that fails is a result, not this. */
export class ShellError extends PtyrxError {
  override readonly name = 'ShellError';

  constructor(
    readonly code: ShellErrorCode,
    message: string,
    /** What the terminal showed, for a failure to start. */
    readonly screen?: Screen,
  ) {
    super(screen ? `${message}\n\n${showScreen(screen)}` : message);
  }
}

/** A `Terminal` did not show what was waited for, or looked for. */
export class WaitError extends PtyrxError {
  override readonly name = 'WaitError';

  constructor(
    readonly code: 'TIMEOUT' | 'EXITED' | 'ABORTED' | 'AMBIGUOUS' | 'MISSING',
    /** The message, without the screen and the last inputs. */
    readonly summary: string,
    readonly screen: Screen,
  ) {
    super(`${summary}\n\n${showScreen(screen)}`);
  }
}

/** A tool was given a name that no open shell has. */
export class NoShellError extends PtyrxError {}

export class UnknownKeyError extends PtyrxError {
  override readonly name = 'UnknownKeyError';
}

/** A file is not a valid asciicast. */
export class RecordingError extends PtyrxError {
  override readonly name = 'RecordingError';

  constructor(
    /** Counted from 1. */
    readonly line: number,
    problem: string,
  ) {
    super(`Line ${line} of the recording: ${problem}`);
  }
}

export function showScreen(screen: Screen, rows = screen.text()): string {
  const text = rows.trimEnd();
  const heading = `The screen (${screen.cols}x${screen.rows})`;
  return text === '' ? `${heading} is blank.` : `${heading}:\n${text.replace(/^/gm, '│ ')}`;
}
