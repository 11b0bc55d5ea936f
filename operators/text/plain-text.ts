import type { OperatorFunction } from 'rxjs';
import { isRequest } from '../bytes.js';
import { checkOptions } from '../options.js';
import { stage } from '../stage.js';
import type { TerminalInput } from '../terminal-input.js';
import { type PlainTextOptions, TextReader } from './text-reader.js';

/**
 * Terminal output as a person would read it: escape sequences gone, redraws resolved, CRLF as LF, tabs kept, long lines
 * not wrapped. A redraw can reach back one screen height, so a line is emitted once it is that far up, or at the end.
 *
 * ```
 * source     --(10%)--(\r100%\r\n)--(done)--|
 * plainText  -------------------------------(100%\ndone|)
 * ```
 *
 * @example
 * fromPty('npm', ['install']).pipe(plainText()).subscribe((text) => process.stdout.write(text));
 */
export function plainText(options: PlainTextOptions = {}): OperatorFunction<TerminalInput, string> {
  const given = checkOptions('plainText()', options, ['cols', 'rows', 'widths']);
  return stage((emit) => {
    const reader = new TextReader(given);
    return {
      push(input) {
        if (isRequest(input)) return;
        for (const text of reader.read(input)) emit(text);
      },
      end() {
        const rest = reader.finish();
        if (rest !== '') emit(rest);
      },
    };
  });
}
