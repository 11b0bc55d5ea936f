import { closest } from 'fastest-levenshtein';

/** Names that people bring along from other libraries, and that are not spelt like ours. They only improve the hint. */
const OUR_WORD: Readonly<Record<string, string>> = { engine: 'emulator', workdir: 'cwd', dir: 'cwd', columns: 'cols' };

/**
 * The one rule for options: a name that `call` does not know is a `TypeError`. The result has only the options that
 * have a value, so it can be spread over defaults.
 */
export function checkOptions<T extends object>(
  call: string,
  given: T | undefined,
  known: readonly (keyof T & string)[],
): T {
  if (given === undefined) return {} as T;
  const takes = `It takes ${known.join(', ') || 'none'}.`;
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new TypeError(`The options of ${call} must be an object, but got ${JSON.stringify(given)}. ${takes}`);
  for (const name in given) {
    if (given[name] === undefined || known.includes(name)) continue;
    const hint = known.length > 0 ? ` Did you mean \`${nearest(name, known)}\`?` : '';
    throw new TypeError(`${call} has no option ${JSON.stringify(name)}.${hint} ${takes}`);
  }
  return pickOptions(given, known) as T;
}

/** The options with these names that have a value, for a call that passes some of its own on to another. */
export function pickOptions<T extends object, K extends keyof T>(given: T, names: readonly K[]): Pick<T, K> {
  const entries = names.filter((name) => given[name] !== undefined).map((name) => [name, given[name]]);
  return Object.fromEntries(entries);
}

/** The known word that was most likely meant. */
export function nearest(word: string, known: readonly string[]): string {
  const lower = word.toLowerCase();
  const related = known.filter((name) => {
    const ours = name.toLowerCase();
    return name === OUR_WORD[lower] || ours.startsWith(lower) || lower.endsWith(ours);
  });
  return closest(lower, related.length > 0 ? related : known);
}
