import type { OperatorFunction } from 'rxjs';
import { checkOptions } from '../options.js';
import { stage } from '../stage.js';
import type { CommandEvent, CommandSpan } from './command-events.js';
import { checkedOutputLimit, decode, OutputBuffer } from './output-buffer.js';

export interface CommandSegment extends CommandSpan {
  /** The source's bytes from `start` up to `end`, decoded. Past the limit, only the first and last 4 MiB at most. */
  readonly output: string;
  readonly omittedBytes: number;
}

export interface OutputOptions {
  /** The default is 128 MiB. */
  readonly maxOutputBytes?: number;
}

export const OUTPUT_OPTIONS = ['maxOutputBytes'] as const;

/**
 * Gathers command events into one segment for each command that ran.
 *
 * ```
 * commandEvents  --start--a--b--end--|
 * segments       ---------------ab---|
 * ```
 *
 * @example
 * bytes$.pipe(marks(), commandEvents(), segments({ maxOutputBytes: 1024 }));
 */
export function segments(options: OutputOptions = {}): OperatorFunction<CommandEvent, CommandSegment> {
  const limit = checkedOutputLimit(checkOptions('segments()', options, OUTPUT_OPTIONS).maxOutputBytes);
  return stage((emit) => {
    let current = new OutputBuffer(limit);
    return {
      push(event) {
        if (event.type === 'output') current.append(event.bytes);
        if (event.type !== 'end') return;
        const output = current;
        current = new OutputBuffer(limit);
        const { commandLine, exitCode, startCwd, start, end } = event;
        const span = { commandLine, exitCode, startCwd, start, end, omittedBytes: output.omittedBytes };
        if (event.ran) emit(output.defineOn(span, 'output', () => decode(output.parts())));
      },
    };
  });
}
