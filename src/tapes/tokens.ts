import { nearest } from '../../operators/options.js';
import { compilePattern } from './pattern.js';
import { type Place, TapeError } from './tape.js';

export interface Token {
  kind: 'string' | 'pattern' | 'json' | 'number' | 'word' | 'sign' | 'end';
  /** Without its quotes or slashes. */
  text: string;
  at: Place;
  startsLine: boolean;
}

/** As in VHS, a string or a pattern that is not closed ends with its line, and JSON ends at the first brace. */
const TOKEN =
  /[^\S\n]+|\n|#[^\n]*|(["'`])(?<string>[^\n]*?)(?:\1|(?=\n)|$)|\/(?<pattern>(?:\\[^\n]|[^/\n])*)\/?|(?<json>\{[^}]*\}?)|(?<number>-?\.?\d[\d.]*)|(?<word>[A-Za-z.][\w./%-]*)|(?<sign>.)/gsu;
const MS_IN: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000 };
export const MAX_MS = 3_600_000;

/** Strings have no escapes, so a text with a line end, or with all three kinds of quote, cannot be one. */
export function quoteInTape(text: string): string | undefined {
  const quote = ['"', "'", '`'].find((mark) => !text.includes(mark));
  return quote && !/[\r\n\0]/.test(text) ? quote + text + quote : undefined;
}

function* tokensOf(text: string, file: string): Generator<Token> {
  let [line, column, lastLine] = [1, 1, 0];
  for (const match of text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .matchAll(TOKEN)) {
    const [kind, found] = Object.entries(match.groups ?? {}).find(([, value]) => value !== undefined) ?? [];
    if (found !== undefined) {
      yield { kind: kind as Token['kind'], text: found, at: { file, line, column }, startsLine: line > lastLine };
      lastLine = line;
    }
    for (const character of match[0]) [line, column] = character === '\n' ? [line + 1, 1] : [line, column + 1];
  }
  while (true) yield { kind: 'end', text: '', at: { file, line, column }, startsLine: true };
}

/** Reads the words of one file. Each method takes a value of its kind, or throws at the place where that should be. */
export class Tokens {
  next: Token;
  last: Token;
  private readonly rest: Generator<Token>;

  constructor(text: string, file: string) {
    this.rest = tokensOf(text, file);
    this.last = this.next = this.rest.next().value;
  }

  take(): Token {
    [this.last, this.next] = [this.next, this.rest.next().value];
    return this.last;
  }

  /** Takes this word or sign if it is next. */
  accept(text: string): boolean {
    const isNext = this.next.text === text && (this.next.kind === 'word' || this.next.kind === 'sign');
    if (isNext) this.take();
    return isNext;
  }

  /** What is missing at the end of a line is a mistake of that line, and not of the next. */
  missing(what: string): TapeError {
    const { kind, text, at, startsLine } = this.next;
    if (startsLine) return new TapeError(this.last.at, `Expected ${what} after ${JSON.stringify(this.last.text)}.`);
    const hint = /^[“”‘’„]$/.test(text) ? ' Use straight quotes.' : '';
    return new TapeError(
      at,
      `Expected ${what}, but found ${JSON.stringify(kind === 'pattern' ? `/${text}/` : text)}.${hint}`,
    );
  }

  oneOf<T extends string>(what: string, known: readonly T[]): T {
    if (this.next.kind !== 'word' && this.next.kind !== 'string') throw this.missing(`a ${what}`);
    const { text, at } = this.take();
    if (known.includes(text as T)) return text as T;
    const meant = nearest(text, known.filter(Boolean));
    throw new TapeError(at, `There is no ${what} named ${JSON.stringify(text)}. Did you mean ${meant}?`);
  }

  number(min: number, max: number, kind: 'whole number' | 'number' = 'whole number'): number {
    const value = /^-?[\d.]+$/.test(this.next.text) ? Number(this.next.text) : Number.NaN;
    if (!(value >= min && value <= max) || (kind === 'whole number' && !Number.isInteger(value)))
      throw this.missing(`a ${kind} from ${min} to ${max}`);
    this.take();
    return value;
  }

  /** In milliseconds. A number without a unit is seconds. */
  time(minMs = 0): number {
    if (!/^\.?\d/.test(this.next.text)) throw this.missing('a time, such as 500ms or 2s');
    const { text, at } = this.take();
    const hasUnit = this.next.kind === 'word' && this.next.at.column === at.column + text.length;
    const unit = Object.keys(MS_IN).find((name) => this.accept(name)) ?? 's';
    if (hasUnit && this.last.at === at && !this.next.startsLine) throw this.missing('ms, s or m');
    const ms = Number((Number(text) * MS_IN[unit]).toFixed(6));
    if (ms >= minMs && ms <= MAX_MS) return ms;
    throw new TapeError(at, `Expected a time from ${minMs}ms to the limit of 60m, but found ${text}${unit}.`);
  }

  /** The `@time` that may follow a command's name. */
  timeOr(defaultMs: number, minMs = 0): number {
    return this.accept('@') ? this.time(minMs) : defaultMs;
  }

  pattern(): RegExp {
    if (!['pattern', 'string', 'word'].includes(this.next.kind)) throw this.missing('a /pattern/');
    const { text, at } = this.take();
    return located(at, () => compilePattern(text));
  }
}

/** Gives a place in the tape to the error of a check that knows none. */
export function located<T>(at: Place, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw new TapeError(at, (error as Error).message, { cause: error });
  }
}
