/** A field may put these between the characters of a secret: blanks, its frame, and the backslashes of quoting. */
const CONTENT = /[^\s\\|\u2500-\u259f]/g;
const FRAME = /[\s|\u2500-\u259f]/;
const WORDS_OR_NUMBER =
  /^(?:\p{Lu}?\p{Ll}+(?!\p{Ll})|\p{Lu}+(?!\p{L}))(?:[ _.,-]+(?:\p{Lu}?\p{Ll}+(?!\p{Ll})|\p{Lu}+(?!\p{L})))*[ _.,-]*$|^[\d.,_:-]+$/u;
/** This many characters of a secret give it away. */
export const PIECE = 8;

export interface SoughtSecret {
  readonly value: string;
  /** A piece of a guess is left where it reads as ordinary words. */
  readonly isGuess?: boolean;
}

export function isWordsOrNumber(text: string): boolean {
  return WORDS_OR_NUMBER.test(text.replace(/^[ _.,-]+/, ''));
}

/** The text without what a field may put into it. */
export function contentOf(text: string): string {
  return text.match(CONTENT)?.join('') ?? '';
}

/**
 * Gives a function that finds the offsets in a text of each piece of a secret, wherever a field has wrapped or cut it.
 * With `shortest`, smaller pieces count too, unless they read as words.
 */
export function pieceFinder(secrets: readonly SoughtSecret[], shortest = PIECE): (text: string) => Set<number> {
  const sought = secrets.flatMap(({ value, isGuess }) => {
    const content = contentOf(value);
    const size = Math.min(shortest, content.length);
    const starts = new Map<string, number>();
    for (let at = content.length - size; at >= 0; at--) starts.set(content.slice(at, at + size), at);
    return size > 0 ? { content, size, starts, isGuess } : [];
  });
  return (text) => {
    const found = new Set<number>();
    if (sought.length === 0) return found;
    const offsets = Array.from(text.matchAll(CONTENT), ({ index }) => index);
    const all = contentOf(text);
    for (const { content, size, starts, isGuess } of sought) {
      for (let at = 0; at + size <= all.length; at++) {
        if (!starts.has(all.slice(at, at + size))) continue;
        let end = at + size;
        while (end < all.length && starts.has(all.slice(end + 1 - size, end + 1))) end++;
        const isSure = end - at >= content.length || (!isGuess && end - at >= PIECE);
        if (
          isSure ||
          !isWordsOrNumber(text.slice(offsets[at], offsets[end - 1] + 1).replace(/[\s|\u2500-\u259f]+/g, ' '))
        )
          for (let offset = offsets[at]; offset <= offsets[end - 1]; offset++)
            if (!FRAME.test(text[offset])) found.add(offset);
        at = end - size;
      }
    }
    return found;
  };
}

/** Puts a dot in place of each character that was found. `start` is the offset of this text in the one searched. */
export function dotted(text: string, found: ReadonlySet<number>, start = 0): string {
  return found.size === 0 ? text : text.replace(/./gsu, (character, at) => (found.has(start + at) ? '•' : character));
}
