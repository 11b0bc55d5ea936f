import { decode, type OutputBuffer } from '../../operators/commands/output-buffer.js';
import { BoundedText } from '../../operators/text/bounded-text.js';
import type { TextReaderOptions } from '../../operators/text/text-reader.js';
import { signalOf } from '../sinks/terminal-process.js';

export type StopReason = 'interrupt' | 'timeout' | 'abort';

export interface CommandResult {
  readonly exitCode: number;
  /** The signal that an exit code above 128 stands for. */
  readonly signal: NodeJS.Signals | undefined;
  /** Exactly what was printed. Past `maxOutputBytes`, only the first and last 4 MiB. */
  readonly output: string;
  /** What a person would read. It has the same limit. */
  readonly text: string;
  /** Only with `stderr: 'separate'`. It is read like `text`, and has the same limit. */
  readonly stderr?: string;
  /** What hooks, `&` jobs and daemons have printed since the command before, as text. Past 256 KiB, its two ends. */
  readonly meanwhile: string;
  /** After the command. */
  readonly cwd: string;
  readonly durationMs: number;
  /** The shell ended during the command. The next one runs in a new shell, unless `restart` is off. */
  readonly shellExited: boolean;
  /** It is the first to run in a shell that has replaced another, so functions, jobs and plain variables are gone. */
  readonly shellRestarted: boolean;
  readonly omittedBytes: number;
  /** Set when `interrupt()`, `timeoutMs` or an `AbortSignal` ended it. */
  readonly stoppedBy: StopReason | undefined;
}

export type Ending = Pick<
  CommandResult,
  'exitCode' | 'cwd' | 'durationMs' | 'shellExited' | 'shellRestarted' | 'stoppedBy' | 'meanwhile'
>;

export function toResult(
  ending: Ending,
  output: OutputBuffer,
  options: TextReaderOptions,
  errors?: OutputBuffer,
): CommandResult {
  const facts = { ...ending, signal: signalOf(ending.exitCode), omittedBytes: output.omittedBytes };
  const withOutput = output.defineOn(facts, 'output', () => decode(output.parts()));
  const result = output.defineOn(withOutput, 'text', () => (output.length === 0 ? '' : readAll(output, options)));
  return errors ? errors.defineOn(result, 'stderr', () => readAll(errors, { widths: options.widths })) : result;
}

/** Each part is read afresh, so that a cut in the middle of a sequence or a redraw cannot swallow the notice. */
export function readAll(output: OutputBuffer, options: TextReaderOptions): string {
  return output
    .partsWithNotice()
    .map((part, index) => {
      const isNotice = index === 1;
      const text = new BoundedText(isNotice ? {} : options, isNotice ? Infinity : output.limit);
      text.push(part, index === 2 ? output.length - part.length : 0);
      text.finish();
      return text.take();
    })
    .join('');
}
