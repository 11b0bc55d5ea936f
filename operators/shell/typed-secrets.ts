import type { OperatorFunction } from 'rxjs';
import { stage } from '../stage.js';
import { contentOf } from '../text/secret-pieces.js';

export type TypingEvent =
  /** A step has begun to send these keys, in their classic bytes. `shown` gives the screen's text just before. */
  | { readonly type: 'input'; readonly step: number; readonly keys: string; shown(): string }
  /** What this step types is secret, whatever the program prints. */
  | { readonly type: 'declared'; readonly step: number }
  /** `printed` gives this output without its escape sequences, and `shown` the screen's text after it. */
  | { readonly type: 'output'; printed(): string; shown(): string };

/** What is known so far of a typed line. It replaces an earlier verdict on the same line. */
export interface LineVerdict {
  readonly line: number;
  /** The steps that typed it. Empty if it is no secret after all. */
  readonly steps: readonly number[];
  /** The texts that may be the secret. A key that opened the prompt is part of the line, so there can be several. */
  readonly texts: readonly string[];
  /** Those of them that the screen had before they were typed. */
  readonly shownBefore: readonly string[];
}

const SHORTEST_SECRET = 4;
/** These bound the work for each chunk of output, when a whole file is pasted or a game is played by keys. */
const MAX_WATCHED_LINES = 100;
const MAX_PIECES = 64;
const MAX_OUTPUTS = 64;
const KEY = /\x1b(?:\[[0-?]*[@-~]|O.|.)?|\p{Cc}|\P{Cc}+/gsu;

interface Line {
  readonly number: number;
  readonly pieces: { readonly step: number; text: string }[];
  readonly shownBefore: () => string;
  /** For each text that has not been printed back, how often the screen has had it at the least. */
  unseen?: Map<string, number>;
  isDeclared: boolean;
}

/**
 * Finds the lines that a test has typed and that may be secret. A line of four or more characters is one, ended or
 * not, unless the program prints it back before the next input.
 *
 * ```
 * source        -(hunter2⏎)--(welcome)--(hello⏎)--(hello)----
 * typedSecrets  -secret-----------------secret----not secret-
 * ```
 */
export function typedSecrets(): OperatorFunction<TypingEvent, LineVerdict> {
  return stage((emit) => {
    const declared = new Set<number>();
    let count = 0;
    let open: Line | undefined;
    let watched: Line[] = [];
    /** Since the open line was begun, or else the last input. */
    let outputs: (() => string)[] = [];

    const judge = (shown: () => string): void => {
      if (watched.length === 0) return;
      const [screen, printed] = [shown(), outputs.map((output) => output()).join('')];
      for (const line of watched) if (isPrintedBack(line, screen, printed)) line.unseen = undefined;
      const cleared = watched.filter(({ unseen }) => !unseen);
      watched = watched.filter(({ unseen }) => unseen);
      for (const { number } of cleared) emit({ line: number, steps: [], texts: [], shownBefore: [] });
    };

    const suspect = (): void => {
      const verdict = open && secretOf(open);
      if (!open || !verdict || verdict.texts.length === 0) return;
      if (!open.isDeclared && watched.push(watch(open)) > MAX_WATCHED_LINES) watched.shift();
      emit(verdict);
    };

    const type = (step: number, key: string, shown: () => string): void => {
      if (/^\P{Cc}/u.test(key)) {
        open ??= { number: count++, pieces: [], shownBefore: shown, isDeclared: false };
        const last = open.pieces.at(-1);
        if (last?.step === step) last.text += key;
        else if (open.pieces.push({ step, text: key }) > MAX_PIECES) open.pieces.shift();
        open.isDeclared ||= declared.has(step);
        if (open.isDeclared) emit(secretOf(open));
      } else if (key === '\x7f' || key === '\b') {
        const last = open?.pieces.findLast(({ text }) => text !== '');
        if (last) last.text = last.text.replace(/.$/su, '');
      } else {
        suspect();
        open = undefined;
      }
    };

    return {
      push(event) {
        if (event.type === 'output') {
          if ((open || watched.length > 0) && outputs.push(event.printed) > MAX_OUTPUTS) outputs.shift();
          judge(event.shown);
        } else if (event.type === 'declared') {
          declared.add(event.step);
          const isOwn = (line: Line): boolean => line.pieces.some(({ step }) => step === event.step);
          watched = watched.filter((line) => !isOwn(line));
          if (open && isOwn(open) && !open.isDeclared) {
            open.isDeclared = true;
            emit(secretOf(open));
          }
        } else {
          watched = [];
          if (!open) outputs = [];
          let before: string | undefined;
          const shown = (): string => {
            before ??= event.shown();
            return before;
          };
          for (const key of event.keys.match(KEY) ?? []) type(event.step, key, shown);
          if (!open?.isDeclared) suspect();
          judge(shown);
        }
      },
    };
  });
}

function secretOf({ number, pieces, shownBefore }: Line): LineVerdict {
  const parts = pieces.map(({ text }) => text);
  const candidates = parts.flatMap((part, at) => [parts.slice(at).join('').trim(), part.trim()]);
  const texts = [...new Set(candidates)].filter(isLongEnough);
  return {
    line: number,
    steps: pieces.map(({ step }) => step),
    texts,
    shownBefore: texts.filter((text) => shownBefore().includes(text)),
  };
}

/** In `press('i')` and then `type('hello')`, only the long piece is meant to be printed. */
function watch(line: Line): Line {
  const parts = line.pieces.map(({ text }) => text);
  const long = parts.map((part) => part.trim()).filter(isLongEnough);
  const texts = long.length > 0 ? long : [parts.join('').trim()];
  // In an editor, the first keys of a longer text may be a command, such as vim's `o` or `cw`.
  const printable = texts.map((text) => text.replace(/^..(?=.{8})/su, ''));
  line.unseen = new Map(printable.map((text) => [text, timesIn(line.shownBefore(), text)]));
  return line;
}

/** A text that was on the screen already comes again with each redraw, so there only one more of it counts. */
function isPrintedBack({ unseen = new Map(), shownBefore }: Line, screen: string, printed: string): boolean {
  for (const [text, before] of unseen) {
    const now = timesIn(screen, text);
    if (now > before || (printed.includes(text) && !shownBefore().includes(text))) unseen.delete(text);
    else if (now < before) unseen.set(text, now);
  }
  return unseen.size === 0;
}

function isLongEnough(text: string): boolean {
  return [...text.slice(0, 2 * SHORTEST_SECRET)].length >= SHORTEST_SECRET;
}

function timesIn(text: string, part: string): number {
  return contentOf(text).split(contentOf(part) || part).length - 1;
}
