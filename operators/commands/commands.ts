import { type OperatorFunction, pipe } from 'rxjs';
import { checkOptions } from '../options.js';
import type { TerminalInput } from '../terminal-input.js';
import { commandEvents } from './command-events.js';
import { type MarkOptions, marks } from './marks.js';
import { type CommandSegment, OUTPUT_OPTIONS, type OutputOptions, segments } from './segments.js';

export type CommandsOptions = MarkOptions & OutputOptions;

export const COMMANDS_OPTIONS = ['nonce', ...OUTPUT_OPTIONS] as const;

/**
 * Cuts a shell's output into commands at its marks. One that is still open at the end has no exit code.
 *
 * ```
 * source    --$ ls C--a--b--D;0--$ cat C--c--|
 * commands  ----------------ls---------------(cat|)
 * ```
 *
 * @example
 * from(createReadStream('session.log')).pipe(commands()).subscribe(({ commandLine, exitCode }) => …);
 */
export function commands(options: CommandsOptions = {}): OperatorFunction<TerminalInput, CommandSegment> {
  const { nonce, ...output } = checkOptions('commands()', options, COMMANDS_OPTIONS);
  return pipe(marks({ nonce }), commandEvents(), segments(output));
}
