import { toGlobalPattern } from './pattern.js';

export const MASK = '••••••';
/** A start of this length is taken for the secret where an ellipsis follows it, as in a runner's short form of a value. */
const SHORTEST_START = 4;
/** One of this length is taken for it whatever follows. */
const SURE_START = 16;
const ELLIPSIS = /^(…|\.\.\.)/;
/** Where a secret wraps on a screen, its text has a line feed, which a runner escapes or gives the margin of a diff. */
const WRAP = String.raw`(?:\\n|\n(?:[-+] )?) {0,4}`;

interface ScrubOptions {
  readonly mask?: (found: string) => string;
  /** No shorter start is taken for the secret, whatever follows it. */
  readonly shortestStart?: number;
}

/** Gives a function that masks the secret in a text, also where it is escaped with backslashes, wrapped or cut short. */
export function textScrubber(
  secret: string,
  { mask = (): string => MASK, shortestStart = 0 }: ScrubOptions = {},
): (text: string) => string {
  // Each kind of quoting has its own rule for backslashes, so none is counted.
  const characters = [...secret.replaceAll('\\', '')];
  if (characters.length === 0) return (text) => text.replaceAll(secret, mask);
  const start = new RegExp(literal(characters[0]) + characters.slice(1, SHORTEST_START).map(stepTo).join(''), 'g');
  const rest = characters.slice(SHORTEST_START);

  return (text) => {
    let kept = '';
    let from = 0;
    for (let found = start.exec(text); found; found = start.exec(text)) {
      const { end, count } = follow(rest, text, start.lastIndex);
      const length = SHORTEST_START + count;
      const isCutShort = length >= SURE_START || ELLIPSIS.test(text.slice(end, end + 3));
      if (count === rest.length || (isCutShort && length >= shortestStart)) {
        kept += text.slice(from, found.index) + mask(text.slice(found.index, end));
        from = end;
      }
      start.lastIndex = Math.max(from, found.index + 1);
    }
    return kept + text.slice(from);
  };
}

/** How many of the characters the text has from `end` on, and where they end. */
function follow(characters: readonly string[], text: string, end: number): { end: number; count: number } {
  let count = 0;
  for (const character of characters) {
    const next = text.startsWith(character, end) ? end + character.length : endOfStep(character, text, end);
    if (next === undefined) break;
    end = next;
    count++;
  }
  return { end, count };
}

function endOfStep(character: string, text: string, at: number): number | undefined {
  if (text[at] !== '\\' && text[at] !== '\n') return undefined;
  const pattern = new RegExp(stepTo(character), 'y');
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A pattern for the next character with what may come before it. A space at the end of a row is not in its text. */
function stepTo(character: string): string {
  const step = String.raw`(?:\\{0,8}${WRAP})?\\{0,8}${literal(character)}`;
  return character === ' ' ? `(?:(?=${WRAP})|${step})` : step;
}

function literal(text: string): string {
  return toGlobalPattern(text).source;
}
