import { runInNewContext } from 'node:vm';
import type { Observable } from 'rxjs';
import { errnoOf } from '../../drivers/errors.js';
import { TextReader, type TextReaderOptions } from '../../operators/text/text-reader.js';
import { StoredLines } from './stored-lines.js';

/** Of a command that prints more text than this, the first and last 4 MiB are kept. */
export const MAX_TRANSCRIPT_BYTES = 32 * 1024 * 1024;

const SEARCH_TIMEOUT_MS = 5000;
const MAX_MATCH_CHARACTERS = 300;
/** The numbers and the punctuation of the structured form count too. */
const MATCH_FRAME = 32;

export interface Page {
  readonly text: string;
  readonly totalLines: number;
  /** Where the next page starts, if there is more. Both count from 1. */
  readonly next?: { readonly line: number; readonly column: number };
}

export interface Matches {
  readonly matches: { readonly line: number; readonly text: string }[];
  readonly totalMatches: number;
}

/** A command's whole text, in this process's memory, for a model to page through and search. */
export class Transcript {
  private readonly final = new StoredLines(MAX_TRANSCRIPT_BYTES);
  private readonly reader: TextReader;

  constructor(output$: Observable<Uint8Array>, options: TextReaderOptions) {
    this.reader = new TextReader(options);
    output$.subscribe((bytes) => {
      for (const text of this.reader.read(bytes)) this.final.append(text);
    });
  }

  get bytes(): number {
    return this.final.bytes;
  }

  /** A negative `line` counts from the end. Only a line that is longer than the budget is ever split. */
  page(line: number, column: number, maxLines: number, budget: number): Page {
    const lines = this.final.view(this.reader.peekOpen());
    const totalLines = lines.length;
    const first = line < 0 ? Math.max(0, totalLines + line) : Math.max(0, line - 1);
    let text = '';
    for (let index = first; index < totalLines; index++) {
      const rest = index === first ? lines.at(index).slice(column - 1) : lines.at(index);
      if (index === first && rest.length >= budget) {
        const part = rest.slice(0, budget - 1).replace(/[\ud800-\udbff]$/, '');
        return { text: part, totalLines, next: { line: index + 1, column: column + part.length } };
      }
      if (text.length + rest.length >= budget || index - first >= maxLines)
        return { text, totalLines, next: { line: index + 1, column: 1 } };
      text += `${rest}\n`;
    }
    return { text, totalLines };
  }

  search(pattern: RegExp, fromLine: number, budget: number): Matches {
    const lines = this.final.view(this.reader.peekOpen());
    const found: Matches['matches'] = [];
    let totalMatches = 0;
    let room = budget;
    const scan = (): void => {
      for (let index = fromLine - 1; index < lines.length; index++) {
        const whole = lines.at(index);
        const at = whole.search(pattern);
        if (at < 0) continue;
        totalMatches++;
        const start = whole.length > MAX_MATCH_CHARACTERS ? Math.max(0, at - MAX_MATCH_CHARACTERS / 3) : 0;
        const text = whole.slice(start, start + Math.min(MAX_MATCH_CHARACTERS, budget - MATCH_FRAME));
        room -= text.length + MATCH_FRAME;
        if (room >= 0) found.push({ line: index + 1, text });
      }
    };
    try {
      // Only for its time-out, which can stop a pattern that backtracks without end.
      runInNewContext('scan()', { scan }, { timeout: SEARCH_TIMEOUT_MS });
    } catch (cause) {
      if (errnoOf(cause) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
      throw new RangeError(`The search took more than ${SEARCH_TIMEOUT_MS} ms. Use a simpler pattern.`, { cause });
    }
    return { matches: found, totalMatches };
  }
}
