import { defer, map, type OperatorFunction, tap } from 'rxjs';
import { checkOptions } from '../options.js';
import { stage } from '../stage.js';
import { looksLikeError } from './error-lines.js';
import { foldRepeats, type LineRun } from './fold-repeats.js';
import type { Excerpt } from './head-and-tail.js';

export interface ShortenOptions {
  /** The number of the text's first line. The default is 1. */
  readonly firstLine?: number;
  /** What a text takes of the budget, which must be its length or more. The default is its length. */
  readonly measure?: (text: string) => number;
}

/** Room for the lines around the gap. */
export const MARKER_CHARACTERS = 150;
const ERRORS_SHARE = 0.5;
const MAX_ERROR_CHARACTERS = 240;

/**
 * Makes a text fit `budget`. One that fits stays exact. Otherwise runs of the same line are folded, and if that is not
 * enough, the middle gives way to a marker with its range of lines, and to the first lines there that look like errors.
 * Emits once, at the end.
 *
 * ```
 * source   --a⏎--b⏎--error⏎--c⏎--d⏎--|
 * shorten  --------------------------(a [2 to 4] 3: error d|)
 * ```
 *
 * @example
 * fromPty('make').pipe(plainText(), shorten(4000)).subscribe(({ text }) => model.send(text));
 */
export function shorten(budget: number, options: ShortenOptions = {}): OperatorFunction<string, Excerpt> {
  const given = checkOptions('shorten()', options, ['firstLine', 'measure']);
  const { firstLine, measure = (text: string): number => text.length } = given;
  if (!(budget >= MARKER_CHARACTERS))
    throw new RangeError(`The budget must be at least ${MARKER_CHARACTERS} characters, but got ${budget}.`);
  return (source) =>
    defer(() => {
      let start = '';
      return source.pipe(
        tap((text) => {
          if (start.length <= budget) start += text.slice(0, budget + 1);
        }),
        foldRepeats(firstLine),
        gather(budget),
        map((kept) =>
          measure(start) <= budget
            ? { text: start, omittedCharacters: 0, omittedLines: 0 }
            : compose(kept, budget, measure),
        ),
      );
    });
}

/** All that can be in an excerpt. The two ends overlap in a short text. */
interface Kept {
  readonly head: LineRun[];
  tail: LineRun[];
  readonly errors: LineRun[];
  characters: number;
  lineEnds: number;
}

function gather(budget: number): OperatorFunction<LineRun, Kept> {
  return stage((emit) => {
    const kept: Kept = { head: [], tail: [], errors: [], characters: 0, lineEnds: 0 };
    let headRoom = budget;
    // The head may show some of them itself.
    let errorRoom = 2 * budget;
    let tailLength = 0;
    return {
      push(run: LineRun): void {
        const { text, count } = run;
        kept.characters += text.length * count;
        if (text.endsWith('\n')) kept.lineEnds += count;
        if (headRoom >= 0) kept.head.push(run);
        headRoom -= text.length;
        if (errorRoom > 0 && looksLikeError(text)) {
          kept.errors.push(run);
          errorRoom -= Math.min(text.length, MAX_ERROR_CHARACTERS);
        }
        kept.tail.push(run);
        tailLength += text.length;
        if (tailLength < 3 * budget) return;
        let from = kept.tail.length;
        for (let length = 0; length <= budget; ) length += kept.tail[--from].text.length;
        kept.tail = kept.tail.slice(from);
        tailLength = 0;
      },
      end: () => emit(kept),
    };
  });
}

/** A run as it is shown. `own` is the part of that which is the text's. */
interface Piece {
  readonly run: LineRun;
  readonly shown: string;
  readonly own: string;
  readonly isCut?: true;
}

function compose(kept: Kept, budget: number, measure: (text: string) => number): Excerpt {
  const excerptOf = (pieces: readonly Piece[], write: (omitted: Omit<Excerpt, 'text'>) => string): Excerpt => {
    const own = pieces.map((piece) => piece.own).join('');
    const omitted = {
      omittedCharacters: kept.characters - own.length,
      omittedLines: kept.lineEnds - own.split('\n').length + 1,
    };
    return { text: write(omitted), ...omitted };
  };
  const all = kept.head.map(pieceOf);
  if (kept.head.at(-1) === kept.tail.at(-1) && measure(join(all)) <= budget) return excerptOf(all, () => join(all));

  const room = budget - MARKER_CHARACTERS;
  const endsWithin = (total: number): [Piece[], Piece[], number, number] => {
    const head = take(kept.head, total / 2, measure, false);
    const tail = take(kept.tail.toReversed(), total - measure(join(head)), measure, true).reverse();
    const [last, first] = [head.at(-1), tail[0]];
    const end = kept.tail[kept.tail.length - 1];
    const from = last ? last.run.line + (last.isCut ? 0 : last.run.count) : kept.head[0].line;
    const to = !first ? end.line + end.count - 1 : first.run.line + (first.isCut ? first.run.count : 0) - 1;
    return [head, tail, from, to];
  };
  const errorsIn = (from: number, to: number, limit: number): string => {
    let list = '';
    for (const { line, text } of kept.errors.filter(({ line }) => line >= from && line <= to)) {
      const whole = text.trimEnd();
      const part = cutTo(
        whole,
        Math.min(MAX_ERROR_CHARACTERS, room * ERRORS_SHARE - measure(`${line}: …\n`)),
        measure,
        false,
      );
      const entry = `${line}: ${part}${part === whole ? '' : '…'}\n`;
      if (measure(list + entry) > limit) break;
      list += entry;
    }
    return list;
  };
  // The errors in the widest gap say how much the ends must give way.
  const [, , widestFrom, widestTo] = endsWithin(room * (1 - ERRORS_SHARE));
  const reserved = measure(errorsIn(widestFrom, widestTo, room * ERRORS_SHARE));
  const [head, tail, from, to] = endsWithin(room - reserved);
  const errors = errorsIn(from, to, room - measure(join([...head, ...tail])));
  return excerptOf([...head, ...tail], ({ omittedCharacters, omittedLines }) => {
    const gap = `${omittedCharacters} characters, ${omittedLines} lines omitted: lines ${from} to ${to}`;
    const marker = errors === '' ? `[${gap}]\n` : `[${gap}. Some look like errors:]\n${errors}[end of the gap]\n`;
    return join(head).replace(/[^\n]$/, '$&\n') + marker + join(tail);
  });
}

function join(pieces: readonly Piece[]): string {
  return pieces.map(({ shown }) => shown).join('');
}

function pieceOf(run: LineRun): Piece {
  const { text, line, count } = run;
  const note = `[${count} times in a row: lines ${line} to ${line + count - 1}]\n`;
  if (text.length * (count - 1) > note.length) return { run, shown: text + note, own: text };
  return { run, shown: text.repeat(count), own: text.repeat(count) };
}

/** Whole lines, and a part of the next only where most of the room would be left. */
function take(runs: readonly LineRun[], room: number, measure: (text: string) => number, isTail: boolean): Piece[] {
  const pieces: Piece[] = [];
  let left = room;
  for (const run of runs) {
    const piece = pieceOf(run);
    const size = piece.shown.length > left ? Infinity : measure(piece.shown);
    if (size > left) {
      const part = left > room / 2 ? cutTo(run.text, left, measure, isTail) : '';
      if (part !== '') pieces.push({ run, shown: part, own: part, isCut: true });
      break;
    }
    pieces.push(piece);
    left -= size;
  }
  return pieces;
}

/** The start or the end of a text, without half of a surrogate pair. */
export function cutTo(text: string, room: number, measure: (text: string) => number, keepsEnd = false): string {
  for (let length = Math.min(text.length, Math.floor(room)); length > 0; ) {
    const part = keepsEnd
      ? text.slice(text.length - length).replace(/^[\udc00-\udfff]/, '')
      : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
    const size = measure(part);
    if (size <= room) return part;
    length = Math.min(length - 1, Math.floor((length * room) / size));
  }
  return '';
}
