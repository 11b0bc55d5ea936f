import type { OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';

export interface Excerpt {
  /** All the text if it fits. Otherwise its two ends, with a line between them that says what is missing. */
  readonly text: string;
  readonly omittedCharacters: number;
  /** How many line ends are among the omitted characters. */
  readonly omittedLines: number;
}

/** Room for the line that says what is missing. */
const NOTICE_CHARACTERS = 64;

/**
 * Keeps the start and the end of a text within `budget` characters, the notice included, and cuts between lines where
 * it can. Emits once, at the end.
 *
 * ```
 * source       --aaa--bbb--ccc--|
 * headAndTail  -----------------(a[…]c|)
 * ```
 *
 * @example
 * fromPty('make').pipe(plainText(), headAndTail(20_000)).subscribe(({ text }) => model.send(text));
 */
export function headAndTail(budget: number): OperatorFunction<string, Excerpt> {
  if (!(budget >= NOTICE_CHARACTERS)) {
    throw new RangeError(`The budget must be at least ${NOTICE_CHARACTERS} characters, but got ${budget}.`);
  }
  const half = Math.floor((budget - NOTICE_CHARACTERS) / 2);
  return stage((emit) => {
    let first = '';
    let last = '';
    let length = 0;
    let lineEnds = 0;
    return {
      push(text) {
        length += text.length;
        lineEnds += countLineEnds(text);
        if (first.length < budget) first += text.slice(0, budget - first.length);
        last += text;
        if (last.length > 2 * budget) last = last.slice(-budget);
      },
      end() {
        if (length <= budget) {
          emit({ text: first, omittedCharacters: 0, omittedLines: 0 });
          return;
        }
        const head = cutEnd(first.slice(0, half));
        const tail = cutStart(last.slice(last.length - half));
        const omittedCharacters = length - head.length - tail.length;
        const omittedLines = lineEnds - countLineEnds(head) - countLineEnds(tail);
        const notice = `[${omittedCharacters} characters, ${omittedLines} lines omitted]\n`;
        const text = (head === '' || head.endsWith('\n') ? head : `${head}\n`) + notice + tail;
        emit({ text, omittedCharacters, omittedLines });
      },
    };
  });
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Drops a last partial line, unless that is most of the text, and never leaves half of a surrogate pair. */
function cutEnd(text: string): string {
  const end = text.lastIndexOf('\n') + 1;
  return end > text.length / 2 ? text.slice(0, end) : text.replace(/[\ud800-\udbff]$/, '');
}

function cutStart(text: string): string {
  const start = text.indexOf('\n') + 1;
  return start > 0 && start < text.length / 2 ? text.slice(start) : text.replace(/^[\udc00-\udfff]/, '');
}
