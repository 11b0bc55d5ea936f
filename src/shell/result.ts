import { decode, type OutputBuffer } from '../../operators/commands/output-buffer.js';
import { StoredLines } from '../../operators/text/stored-lines.js';
import { TextReader, type TextReaderOptions } from '../../operators/text/text-reader.js';
import { signalOf } from '../sinks/terminal-process.js';
import type { CommandText } from './command-text.js';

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
  /** It is the first to run in a shell that has replaced another, which has that one's state but not its `&` jobs. */
  readonly shellRestarted: boolean;
  /** What a job's shell, or one that has replaced another, could not take over, such as `functions` or `set -e`. */
  readonly notCarried?: readonly string[];
  /** For a detached job that has left no exit code: it was killed, or its host has restarted. `exitCode` is then 137. */
  readonly lost?: 'killed' | 'restarted';
  readonly omittedBytes: number;
  /** Set when `interrupt()`, `timeoutMs` or an `AbortSignal` ended it. */
  readonly stoppedBy: StopReason | undefined;
}

export type Ending = Pick<
  CommandResult,
  'exitCode' | 'cwd' | 'durationMs' | 'shellExited' | 'shellRestarted' | 'stoppedBy' | 'meanwhile' | 'notCarried'
>;

export function toResult(
  ending: Ending,
  output: OutputBuffer,
  text: CommandText,
  errors?: OutputBuffer,
): CommandResult {
  const { widths, layouts } = text;
  const facts = { ...ending, signal: signalOf(ending.exitCode), omittedBytes: output.omittedBytes };
  const withOutput = output.defineOn(facts, 'output', () => decode(output.parts()));
  // Past the limit, the text is that of the output which is kept, whatever the waits have read of the rest.
  const readText = (): string => (facts.omittedBytes > 0 ? readAll(output, { widths, layouts }) : text.toString());
  const result = output.defineOn(withOutput, 'text', readText);
  return errors ? errors.defineOn(result, 'stderr', () => readAll(errors, { widths })) : result;
}

/** Each part is read afresh, so that a cut in the middle of a sequence or a redraw cannot swallow the notice. */
export function readAll(output: OutputBuffer, options: TextReaderOptions): string {
  return output
    .partsWithNotice()
    .map((part, index) => {
      if (index === 1) return part.toString().replaceAll('\r', '');
      const [reader, text] = [new TextReader(options), new StoredLines(output.limit)];
      reader.skipTo(index === 0 ? 0 : output.length - part.length);
      for (const piece of reader.read(part)) text.append(piece);
      text.append(reader.finish());
      return text.toString();
    })
    .join('');
}
