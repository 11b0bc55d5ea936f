/** An echo is still recognised after this many lines that were not. */
const LOOKAHEAD = 4;
const WORD_END = /[\p{L}\p{N}]$/u;
const WORD_START = /^[\p{L}\p{N}]/u;
const PROMPT = /^[^\p{L}\p{N}\s]+\s+/u;

/** Takes the echo of typed lines out of a growing text, along with the prompts before them. Each is echoed once. */
export class EchoFilter {
  private readonly typed: readonly string[];
  /** A line that is typed ahead is echoed by the tty, and once more by a line editor, after its prompt. */
  private readonly typedAhead: ReadonlySet<string>;
  private echoed = 0;

  constructor(text: string) {
    this.typed = text.split(/[\r\n]+/).flatMap((line) => squeeze(line) || []);
    this.typedAhead = new Set(this.typed.slice(1));
  }

  /** `final` is appended for good. `open` follows it for now. */
  filter(final: string, open: string): [final: string, open: string] {
    if (this.echoed === this.typed.length && this.typedAhead.size === 0) return [final, open];
    const kept = this.strip(final, false);
    const { echoed } = this;
    const keptOpen = this.strip(open, true);
    this.echoed = echoed;
    return [kept, keptOpen];
  }

  private strip(text: string, isOpen: boolean): string {
    return text.replace(/[^\n]+\n?/g, (line) =>
      this.isEcho(squeeze(line), isOpen && !line.endsWith('\n')) ? '' : line,
    );
  }

  private isEcho(line: string, isUnfinished: boolean): boolean {
    const expected = this.typed.slice(this.echoed, this.echoed + LOOKAHEAD);
    const index = expected.findIndex((typed) => endsWithWhole(line, typed));
    this.echoed += index + 1;
    if (index >= 0 || (PROMPT.test(line) && this.typedAhead.has(line.replace(PROMPT, '')))) return true;
    return isUnfinished && expected.length > 0 && endsWithStartOf(line, expected[0]);
  }
}

/** Editors change indentation, and show tabs as spaces. */
function squeeze(line: string): string {
  return line.replace(/\s+/g, ' ').trim();
}

/** The `y` of `ready` is no echo. */
function endsWithWhole(line: string, typed: string): boolean {
  if (!line.endsWith(typed)) return false;
  return !(WORD_START.test(typed) && WORD_END.test(line.slice(0, -typed.length).slice(-2)));
}

function endsWithStartOf(line: string, typed: string): boolean {
  const earliest = Math.max(0, line.length - typed.length);
  for (let at = line.indexOf(typed[0], earliest); at >= 0; at = line.indexOf(typed[0], at + 1)) {
    if (endsWithWhole(line, typed.slice(0, line.length - at))) return true;
  }
  return false;
}
