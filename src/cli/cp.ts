import type { FilePlace } from '../agent/keeper/copy-file.js';

/** As for scp, a colon before any slash ends a name. A name alone stands for its shell's folder. */
export function placesOf(from: string, to: string): FilePlace[] {
  const places = [from, to].map((word): FilePlace => {
    const [, shell, path] = /^([^/:]+):(.*)$/s.exec(word) ?? [];
    return shell === undefined ? { path: word } : { shell, path: path || '.' };
  });
  if (places.some(({ shell }) => shell !== undefined)) return places;
  throw new RangeError('Neither path names a shell, so nothing was copied. Write one of them as NAME:PATH.');
}

/** Shows what `work` reports on one line of the terminal, and clears that afterwards. */
export async function withProgress<Result>(work: (show?: (text: string) => void) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  let shown = '';
  const show = (text: string): void => {
    if (text !== shown) process.stderr.write(`\r${text}\x1b[K`);
    shown = text;
  };
  return work(show).finally(() => show(''));
}
