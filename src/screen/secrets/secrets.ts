import { stripVTControlCharacters } from 'node:util';
import { Subject } from 'rxjs';
import { lazy } from '../../../drivers/lazy.js';
import type { Screen } from '../../../operators/screen/screen.js';
import type { Strip } from '../../../operators/screen/strip.js';
import { type LineVerdict, type TypingEvent, typedSecrets } from '../../../operators/shell/typed-secrets.js';
import { type KnownSecret, piecesOf } from '../../../operators/text/known-secrets.js';
import { MASK, textScrubber } from '../../../operators/text/scrub-text.js';
import { dotted, isWordsOrNumber, pieceFinder, type SoughtSecret } from '../../../operators/text/secret-pieces.js';

/** A narrow field shows a secret a few characters at a time, and its frames would add up to the whole. */
const SHORTEST_PIECE = 4;

/** What must be in nothing that we write: what a test has declared, has typed unseen, or has named like a secret. */
export class Secrets {
  private readonly events = new Subject<TypingEvent>();
  private readonly lines = new Map<number, LineVerdict>();
  private readonly given: SoughtSecret[] = [];
  private readonly atPrompt = new Set<number>();
  private readonly outright = new Set<number>();
  /** Steps whose text has not been sent, so that nothing is known of it yet. */
  private readonly unsent = new Set<number>();
  /** The terminals of one test share their secrets, since a server may print what was typed at its client. */
  private group: readonly Secrets[] = [this];

  constructor() {
    this.events.pipe(typedSecrets()).subscribe((verdict) => {
      if (verdict.steps.length > 0) this.lines.set(verdict.line, verdict);
      else this.lines.delete(verdict.line);
    });
  }

  /** Takes the option `secrets`, and the values that are named like secrets. */
  learn(declared: readonly string[], named: readonly KnownSecret[]): void {
    const guesses = named.flatMap(({ value }) => piecesOf(value).slice(value.includes('\n') ? 1 : 0));
    this.given.push(...declared.map((value) => ({ value })), ...guesses.map((value) => ({ value, isGuess: true })));
  }

  /** Finds the secrets in the text of a screen or a recording. */
  finder(): (text: string) => Set<number> {
    return pieceFinder(this.sought(), SHORTEST_PIECE);
  }

  /** Finds those that are secret for certain. A typed line may yet be printed back, and then it is none. */
  findKnown(text: string): Set<number> {
    const given = this.group.flatMap((secrets) => secrets.given);
    return pieceFinder(this.sought().filter((secret) => !secret.isGuess || given.includes(secret)))(text);
  }

  /** The screen for an error, without secrets and concealed text. */
  forError(screen: Screen): Screen {
    return covered(screen.covered(concealedIn(screen), ' '), this.finder());
  }

  /** The screen for a snapshot or a picture, in which a guess must not mask ordinary words. */
  forKeeping(screen: Screen): Screen {
    const isPhrase = (value: string): boolean => isWordsOrNumber(value) || value.includes(' ');
    return covered(screen, pieceFinder(this.sought().filter(({ value, isGuess }) => !isGuess || !isPhrase(value))));
  }

  join(group: Secrets[]): void {
    group.push(this);
    this.group = group;
  }

  expect(step: number): void {
    this.unsent.add(step);
  }

  /** `before` is the screen just before the first of the keys. */
  noteInput(step: number, keys: string, before: Screen | undefined): void {
    this.unsent.delete(step);
    this.events.next({ type: 'input', step, keys, shown: () => textOf(before) });
  }

  noteOutput(bytes: Uint8Array, look: () => Screen | undefined): void {
    const printed = lazy(() => {
      // The bytes do not tell what is concealed, so a screen with such text is the only witness.
      const screen = look();
      return screen && concealedIn(screen).length > 0 ? '' : stripVTControlCharacters(Buffer.from(bytes).toString());
    });
    this.events.next({ type: 'output', printed, shown: () => textOf(look()) });
  }

  declare(step: number, by: 'prompt' | 'test'): void {
    (by === 'test' ? this.outright : this.atPrompt).add(step);
    this.events.next({ type: 'declared', step });
  }

  /** Censors by what is known now. A line that has not been printed back yet counts as secret. */
  censor(): Censor {
    const lines = [...this.lines.values()];
    const steps = new Set([...this.unsent, ...this.atPrompt, ...this.outright, ...lines.flatMap((line) => line.steps)]);
    const scrub = scrubberOf([
      ...this.sought(),
      ...lines.flatMap(({ shownBefore }) => shownBefore.map((value) => ({ value, isGuess: true }))),
    ]);
    return {
      scrub,
      hides: ({ id }) => steps.has(id),
      labelOf: ({ id, label }) => (steps.has(id) ? label.replace(/\(.*/s, `(${MASK})`) : scrub(label)),
    };
  }

  /** Scrubs an error's text. */
  scrubDeclared(text: string): string {
    return scrubberOf(this.sought())(text);
  }

  /** A typed word that stood on the screen before is left out, since covering it would only point at it. */
  private sought(): SoughtSecret[] {
    return this.group.flatMap(({ given, lines, outright }) => [
      ...given,
      ...[...lines.values()].flatMap(({ texts, shownBefore, steps }) => {
        const isGuess = !steps.some((step) => outright.has(step));
        return texts.filter((text) => !isGuess || !shownBefore.includes(text)).map((value) => ({ value, isGuess }));
      }),
    ]);
  }
}

export function checkSecrets(secrets: unknown = []): void {
  if (!Array.isArray(secrets) || secrets.some((secret) => typeof secret !== 'string' || secret === ''))
    throw new TypeError('secrets must be a list of texts, none of them empty. Is a variable not set?');
}

export interface Censor {
  scrub(text: string): string;
  /** Whether the step has typed a secret, or a part of one. */
  hides(step: { readonly id: number }): boolean;
  labelOf(step: { readonly id: number; readonly label: string }): string;
}

export function textOf(screen: Screen | undefined): string {
  return screen?.covered(concealedIn(screen), ' ').text({ joinWrapped: true }) ?? '';
}

function cellsIn(strips: readonly Strip[]): Strip[] {
  return strips.flatMap((strip) =>
    Array.from({ length: strip.row.usedCols }, (_, x) => ({ ...strip, start: x, end: x + 1 })),
  );
}

function concealedIn(screen: Screen): Strip[] {
  return cellsIn(screen.strips().filter(({ row }) => row.asSeen !== row)).filter(
    ({ row, start }) => row.cells[start].hidden,
  );
}

function covered(screen: Screen, find: (text: string) => Set<number>): Screen {
  if (find(screen.text()).size === 0) return screen;
  const cells = cellsIn(screen.strips());
  const texts = cells.map(({ row, start, end }) => (start === 0 ? '\n' : '') + row.slice(start, end));
  const found = find(texts.join(''));
  let end = 0;
  const isFound = texts.map(({ length }) => {
    end += length;
    return length > 0 && found.has(end - 1);
  });
  return screen.covered(
    cells.filter((_, at) => isFound[at]),
    '•',
  );
}

/** The longest goes first, or a secret that starts with another would keep its end. */
function scrubberOf(sought: readonly SoughtSecret[]): Censor['scrub'] {
  const secrets = [...new Set(sought.map(({ value }) => value))].sort((one, other) => other.length - one.length);
  const scrubbers = secrets.map((secret) => textScrubber(secret));
  const find = pieceFinder(sought);
  return (text) => {
    const rest = scrubbers.reduce((scrubbed, scrub) => scrub(scrubbed), text);
    return dotted(rest, find(rest));
  };
}
