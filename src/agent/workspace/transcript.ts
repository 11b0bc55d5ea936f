import { runInNewContext } from 'node:vm';
import { errnoOf } from '../../../drivers/errors.js';
import type { Look } from '../../../operators/shell/job-news.js';
import { cutTo } from '../../../operators/text/shorten.js';
import type { Lines } from '../../../operators/text/stored-lines.js';
import { joinOpen } from '../../../operators/text/text-reader.js';
import type { CommandText } from '../../shell/command-text.js';
import { jsonLength } from './json-length.js';
import type { Secrets } from './secrets.js';

/** Of a command that prints more text than this, the first and last 4 MiB are kept. */
export const MAX_TRANSCRIPT_BYTES = 32 * 1024 * 1024;

const SEARCH_TIMEOUT_MS = 5000;
const MAX_MATCH_CHARACTERS = 300;
/** The number and the punctuation of the structured form count too. */
const LINE_FRAME = 32;
const CONTEXT_FRAME = ',"before":[],"after":[]'.length;
/** This takes some milliseconds to shorten. */
const PIECE_CHARACTERS = 128 * 1024;

export interface Page {
  readonly text: string;
  readonly totalLines: number;
  /** Where the next page starts, if there is more. Both count from 1. */
  readonly next?: { readonly line: number; readonly column: number };
}

export interface NumberedLine {
  readonly line: number;
  readonly text: string;
}

export interface Matches {
  /** No line is given twice, so a match's context ends where that of its neighbour begins. */
  readonly matches: (NumberedLine & { before?: NumberedLine[]; after?: NumberedLine[] })[];
  readonly totalMatches: number;
}

/** A part of a transcript that goes to its end. */
export interface Passage {
  readonly firstLine: number;
  readonly pieces: Iterable<string>;
}

/** A view of a command's whole text, for a model to page through and search. Budgets count as JSON does. */
export class Transcript {
  private linesTaken = 0;

  constructor(
    private readonly text: CommandText,
    private readonly secrets: Secrets,
  ) {
    text.keepUp(MAX_TRANSCRIPT_BYTES);
  }

  get bytes(): number {
    return this.text.final.bytes;
  }

  /** The lines that are new since the last call. An unfinished one comes again. They are found only if they are asked for,
   * which must be before more output is read.
   */
  takeNew(): () => Passage {
    const open = joinOpen(this.text.open);
    const isUnfinished = open === '' ? !this.text.final.isAtLineStart : !open.endsWith('\n');
    const total = this.text.final.lineEnds + open.split('\n').length - (isUnfinished ? 0 : 1);
    const count = total - this.linesTaken;
    this.linesTaken = isUnfinished && !this.text.hasEnded ? total - 1 : total;
    return () => {
      const lines = this.lines(open);
      // Counted from the end, since the middle of a very long text is not kept.
      const first = Math.max(0, lines.length - count);
      return { firstLine: first + 1, pieces: piecesOf(lines, first, isUnfinished) };
    };
  }

  /** Makes a reader with a place of its own, which takes no text from a wait. */
  lineReader(): () => Pick<Look, 'lines' | 'openCount' | 'unfinished'> {
    const { cursor } = this.text.cursor();
    return () => {
      const open = joinOpen(this.text.open);
      const lines = this.secrets.hide(cursor.take([]) + open).split('\n');
      const last = lines.pop() ?? '';
      if (this.text.hasEnded && last !== '') return { lines: [...lines, last], openCount: 0, unfinished: '' };
      return { lines, openCount: open.split('\n').length - 1, unfinished: last };
    };
  }

  /** A negative `line` counts from the end. Only a line that is longer than the budget is ever split. */
  page(line: number, column: number, maxLines: number, budget: number): Page {
    const lines = this.lines();
    const totalLines = lines.length;
    const first = line < 0 ? Math.max(0, totalLines + line) : Math.max(0, line - 1);
    let text = '';
    for (let index = first, room = budget; index < totalLines; index++) {
      const rest = `${index === first ? lines.at(index).slice(column - 1) : lines.at(index)}\n`;
      room -= jsonLength(rest.slice(0, budget + 1));
      if (index === first && room < 0) {
        const part = cutTo(rest.slice(0, -1), budget - 1, jsonLength);
        return { text: part, totalLines, next: { line: index + 1, column: column + part.length } };
      }
      if (room < 0 || index - first >= maxLines) return { text, totalLines, next: { line: index + 1, column: 1 } };
      text += rest;
    }
    return { text, totalLines };
  }

  search(pattern: RegExp, fromLine: number, context: number, budget: number): Matches {
    const lines = this.lines();
    const matches: Matches['matches'] = [];
    let totalMatches = 0;
    let room = budget;
    let given = 0;
    const numbered = (index: number, around = 0): NumberedLine => {
      const whole = lines.at(index);
      const start = whole.length > MAX_MATCH_CHARACTERS ? Math.max(0, around - MAX_MATCH_CHARACTERS / 3) : 0;
      const longest = Math.min(MAX_MATCH_CHARACTERS, budget - LINE_FRAME - CONTEXT_FRAME);
      const text = cutTo(whole.slice(start), longest, jsonLength);
      room -= jsonLength(text) + LINE_FRAME;
      return { line: index + 1, text };
    };
    /** The nearest first, for as long as there is room. */
    const contextOf = (index: number, step: number): NumberedLine[] => {
      const found: NumberedLine[] = [];
      for (let at = index + step; found.length < context && at >= given && at < lines.length; at += step) {
        if (step > 0 && pattern.test(lines.at(at))) break;
        const line = numbered(at);
        if (room < 0) break;
        found.push(line);
      }
      return found;
    };
    const scan = (): void => {
      for (let index = fromLine - 1; index < lines.length; index++) {
        const at = lines.at(index).search(pattern);
        if (at < 0) continue;
        totalMatches++;
        if (room < 0) continue;
        const match = numbered(index, at);
        if (context > 0) room -= CONTEXT_FRAME;
        if (room < 0) continue;
        const [before, after] = [contextOf(index, -1).reverse(), contextOf(index, 1)];
        matches.push(context > 0 ? { ...match, before, after } : match);
        given = index + 1 + after.length;
      }
    };
    try {
      // Only for its time-out, which can stop a pattern that backtracks without end.
      runInNewContext('scan()', { scan }, { timeout: SEARCH_TIMEOUT_MS });
    } catch (cause) {
      if (errnoOf(cause) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
      throw new RangeError(`The search took more than ${SEARCH_TIMEOUT_MS} ms. Use a simpler pattern.`, { cause });
    }
    return { matches, totalMatches };
  }

  private lines(open = joinOpen(this.text.open)): Lines {
    return this.secrets.hideIn(this.text.final.view(open));
  }
}

function* piecesOf(lines: Lines, first: number, isUnfinished: boolean): Generator<string> {
  let piece: string[] = [];
  let length = 0;
  for (let index = first; index < lines.length; index++) {
    const line = lines.at(index);
    piece.push(line);
    length += line.length + 1;
    const isLast = index === lines.length - 1;
    if (length < PIECE_CHARACTERS && !isLast) continue;
    yield piece.join('\n') + (isLast && isUnfinished ? '' : '\n');
    [piece, length] = [[], 0];
  }
}
