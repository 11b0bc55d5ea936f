import { stripVTControlCharacters } from 'node:util';
import { Subject } from 'rxjs';
import { lazy } from '../../../drivers/lazy.js';
import type { Screen } from '../../../operators/screen/screen.js';
import { type LineVerdict, type TypingEvent, typedSecrets } from '../../../operators/shell/typed-secrets.js';
import { MASK, textScrubber } from '../../../operators/text/scrub-text.js';

/** What a test has typed that must be in no error and no trace. */
export class Secrets {
  private readonly events = new Subject<TypingEvent>();
  private readonly lines = new Map<number, LineVerdict>();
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

  /** The secrets to cover on screens. Covering a word that stood there before would only point at it. */
  get textsOffScreen(): string[] {
    return this.group.flatMap(({ lines, outright }) =>
      [...lines.values()].flatMap(({ texts, shownBefore, steps }) =>
        steps.some((step) => outright.has(step)) ? texts : texts.filter((text) => !shownBefore.includes(text)),
      ),
    );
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
    const printed = lazy(() => stripVTControlCharacters(Buffer.from(bytes).toString()));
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
    const scrub = scrubberOf(this.group.flatMap((member) => [...member.lines.values()]));
    return {
      scrub,
      hides: ({ id }) => steps.has(id),
      labelOf: ({ id, label }) => (steps.has(id) ? label.replace(/\(.*/s, `(${MASK})`) : scrub(label)),
    };
  }

  /** Scrubs an error's text. Other typed lines stay, since the reader needs to see what a hung program did not echo. */
  scrubDeclared(text: string): string {
    return scrubberOf(this.group.flatMap((member) => member.declaredLines()))(text);
  }

  private declaredLines(): LineVerdict[] {
    const isDeclared = (step: number): boolean => this.outright.has(step) || this.atPrompt.has(step);
    return [...this.lines.values()].filter(({ steps }) => steps.some(isDeclared));
  }
}

export interface Censor {
  scrub(text: string): string;
  /** Whether the step has typed a secret, or a part of one. */
  hides(step: { readonly id: number }): boolean;
  labelOf(step: { readonly id: number; readonly label: string }): string;
}

function textOf(screen: Screen | undefined): string {
  return screen?.text({ joinWrapped: true }) ?? '';
}

/** The longest goes first, or a secret that starts with another would keep its end. */
function scrubberOf(lines: readonly LineVerdict[]): Censor['scrub'] {
  const secrets = [...new Set(lines.flatMap(({ texts }) => texts))].sort((one, other) => other.length - one.length);
  const scrubbers = secrets.map((secret) => textScrubber(secret));
  return (text) => scrubbers.reduce((scrubbed, scrub) => scrub(scrubbed), text);
}
