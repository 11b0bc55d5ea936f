import { stripVTControlCharacters } from 'node:util';
import { Subject } from 'rxjs';
import type { Screen } from '../../operators/screen/screen.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';
import { type LineVerdict, type TypingEvent, typedSecrets } from '../../operators/typed-secrets.js';
import type { Step } from './step.js';

const MASK = '••••••';
/** A long secret is known by this much of its start, since a label or a runner may have cut its end off. */
const HEAD = 16;

/** What a test has typed that must be in no error and no trace. */
export class Secrets {
  private readonly events = new Subject<TypingEvent>();
  private readonly lines = new Map<number, LineVerdict>();
  private readonly atPrompt = new Set<number>();
  private readonly outright = new Set<number>();
  /** Steps whose text has not been sent, so that nothing is known of it yet. */
  private readonly unsent = new Set<number>();

  constructor() {
    this.events.pipe(typedSecrets()).subscribe((verdict) => {
      if (verdict.steps.length > 0) this.lines.set(verdict.line, verdict);
      else this.lines.delete(verdict.line);
    });
  }

  /** Those that can be taken off the screens. Covering a word that stood there before would only point at it. */
  get textsOffScreen(): string[] {
    return [...this.lines.values()].flatMap(({ texts, shownBefore, steps }) =>
      steps.some((step) => this.outright.has(step)) ? texts : texts.filter((text) => !shownBefore.includes(text)),
    );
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
    let text: string | undefined;
    const printed = (): string => {
      text ??= stripVTControlCharacters(Buffer.from(bytes).toString());
      return text;
    };
    this.events.next({ type: 'output', printed, shown: () => textOf(look()) });
  }

  declare(step: number, by: 'prompt' | 'test'): void {
    (by === 'test' ? this.outright : this.atPrompt).add(step);
    this.events.next({ type: 'declared', step });
  }

  /** For what is known now. A line that has not been printed back yet counts as secret. */
  censor(): Censor {
    const lines = [...this.lines.values()];
    const steps = new Set([...this.unsent, ...this.atPrompt, ...this.outright, ...lines.flatMap((line) => line.steps)]);
    const scrub = scrubberOf(lines);
    return {
      scrub,
      hides: ({ id }) => steps.has(id),
      labelOf: ({ id, label }) => (steps.has(id) ? label.replace(/\(.*/s, `(${MASK})`) : scrub(label)),
    };
  }

  /** For an error's own words. A line that a hung program has merely not printed back is what its reader needs to see. */
  scrubDeclared(text: string): string {
    const isDeclared = (step: number): boolean => this.outright.has(step) || this.atPrompt.has(step);
    return scrubberOf([...this.lines.values()].filter(({ steps }) => steps.some(isDeclared)))(text);
  }
}

export interface Censor {
  scrub(text: string): string;
  /** Whether the step has typed a secret, or a part of one. */
  hides(step: Pick<Step, 'id'>): boolean;
  labelOf(step: Pick<Step, 'id' | 'label'>): string;
}

function textOf(screen: Screen | undefined): string {
  return screen?.text({ joinWrapped: true }) ?? '';
}

function scrubberOf(lines: readonly LineVerdict[]): Censor['scrub'] {
  const spellings = [...new Set(lines.flatMap(({ texts }) => texts).flatMap(spellingsOf))];
  spellings.sort((one, other) => other.length - one.length);
  return (text) => spellings.reduce(without, text);
}

/** As it is, and as labels, patterns and source code escape it. */
function spellingsOf(text: string): string[] {
  const escaped = ['"', "'", '`'].map((quote) => text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`));
  return [text, ...escaped, toGlobalPattern(text).source];
}

function without(text: string, secret: string): string {
  const head = secret.slice(0, HEAD);
  let kept = '';
  let from = 0;
  for (let at = text.indexOf(head); at >= 0; at = text.indexOf(head, from)) {
    kept += text.slice(from, at) + MASK;
    from = at + head.length;
    while (from - at < secret.length && text[from] === secret[from - at]) from++;
  }
  return kept + text.slice(from);
}
