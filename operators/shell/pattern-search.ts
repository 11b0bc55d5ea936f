import { toGlobalPattern } from '../text/pattern.js';
import { EchoFilter } from './echo-filter.js';

/** A match may start this far back in text that has been searched already. */
const OVERLAP = 8192;
/** Kept before that and never matched from, so that `^` and `\b` see that the text goes on. Two units hold any character. */
const CONTEXT = 2;

/** Looks for a pattern in a text that grows, at a cost in proportion to what is new. */
export class PatternSearch {
  private readonly expression: RegExp;
  private readonly echo: EchoFilter;
  private searched = '';
  private start = 0;
  private hasFound = false;

  /** The echo of `typed` is left out of the search. So is `prompt`, the unfinished line at which it was typed. */
  constructor(
    pattern: string | RegExp,
    typed = '',
    private prompt = '',
  ) {
    this.echo = new EchoFilter(typed);
    this.expression = toGlobalPattern(pattern);
  }

  /** `newFinal` is appended for good. `newOpen` follows it for now. A match is remembered. */
  finds(newFinal: string, newOpen: string): boolean {
    if (this.hasFound) return true;
    const [final, open] = this.echo.filter(...this.withoutPrompt(newFinal, newOpen));
    if (this.searched.length > OVERLAP + CONTEXT) {
      this.searched = this.searched.slice(-OVERLAP - CONTEXT);
      this.start = CONTEXT;
    }
    this.searched += final;
    this.expression.lastIndex = this.start;
    this.hasFound = this.expression.test(this.searched + open);
    return this.hasFound;
  }

  /** The prompt comes again at the start of the text, until its line is final or has been drawn over. */
  private withoutPrompt(final: string, open: string): [final: string, open: string] {
    const first = final || open;
    const skipped = first.startsWith(this.prompt) ? this.prompt.length : 0;
    if (final !== '' || (open !== '' && skipped === 0)) this.prompt = '';
    return final === '' ? ['', open.slice(skipped)] : [final.slice(skipped), open];
  }
}
