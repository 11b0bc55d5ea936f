import type { OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';

/** One line, or several in a row that are the same. */
export interface LineRun {
  /** With its line feed, which only the last line of a text can lack. */
  readonly text: string;
  /** The number of the first. */
  readonly line: number;
  readonly count: number;
}

/**
 * Cuts text into numbered lines, and gives a run of the same line once, with its count. A run is emitted when the next
 * line has ended.
 *
 * ```
 * source       -a⏎--a⏎--b⏎------|
 * foldRepeats  ---------(2×a)---(b|)
 * ```
 *
 * @example
 * fromPty('make').pipe(plainText(), foldRepeats()).subscribe(({ text, count }) => console.log(count, text));
 */
export function foldRepeats(firstLine = 1): OperatorFunction<string, LineRun> {
  if (!Number.isInteger(firstLine))
    throw new RangeError(`firstLine must be a whole number, but got ${JSON.stringify(firstLine)}.`);
  return stage((emit) => {
    let run = { text: '', line: firstLine, count: 0 };
    let open = '';
    const add = (text: string): void => {
      if (text === run.text) {
        run.count++;
        return;
      }
      if (run.count > 0) emit(run);
      run = { text, line: run.line + run.count, count: 1 };
    };
    return {
      push(text) {
        let start = 0;
        for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
          add(open + text.slice(start, end + 1));
          open = '';
          start = end + 1;
        }
        open += text.slice(start);
      },
      end() {
        if (open !== '') add(open);
        if (run.count > 0) emit(run);
      },
    };
  });
}
