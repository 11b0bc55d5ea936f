import { of } from 'rxjs';
import { quotePosix } from '../../drivers/shell/dialects/quoting.js';
import type { Size } from '../../drivers/size.js';
import type { RecordedStep } from '../../operators/shell/recorded-steps.js';
import { type TypingEvent, typedSecrets } from '../../operators/shell/typed-secrets.js';
import { knownSecrets, secretHider, secretsInArguments } from '../../operators/text/known-secrets.js';
import { pieceFinder } from '../../operators/text/secret-pieces.js';
import { quoteInTape } from './tokens.js';

export const PLACEHOLDER = '[secret';
/** The value after such a name is a secret, however short or plain it is. */
const NAMED_VALUE =
  /((?:pass(?:word|phrase|code)|secret|token|api[ _-]?key)(?: is |: *|=)|--(?:password|token|secret) )[^\s[]\S*/gi;

/** The text of a tape that runs the program and repeats the steps. Each secret has a placeholder in its place. */
export function tapeOf(program: readonly string[], size: Size, steps: readonly RecordedStep[]): string {
  const texts = steps.map(({ deed }) => ('text' in deed ? erased(deed.text) : ''));
  const isHidden = steps.map(
    (_, at) => isTypedSecret(steps, at) || namedValues(steps[at + 1]?.shown).includes(texts[at]),
  );
  const known = [
    ...knownSecrets(process.env),
    ...secretsInArguments(program),
    ...[...program, ...texts].flatMap((text) => secretsInArguments(text.split(/[\s'"]+/))),
    ...[program.join(' '), ...texts].flatMap(namedValues).map((value) => ({ name: 'value', value })),
    ...texts.filter((text, at) => isHidden[at] && text.length > 3).map((value) => ({ name: 'typed', value })),
  ];
  const hide = secretHider(known);
  const findPieces = pieceFinder([...known, ...texts.filter((_, at) => isHidden[at]).map((value) => ({ value }))], 4);
  const isPublic = (text: string): boolean => hide(text) === text && findPieces(text).size === 0;

  const lines = steps.flatMap(({ deed, prompt, appeared = [] }, at) => {
    const expects = chosen(
      appeared.map((text) => text.replace(NAMED_VALUE, '$1\0').split('\0')[0].trim()).filter(isPublic),
    );
    const safe = isHidden[at] ? `${PLACEHOLDER} typed]` : hide(texts[at]);
    const own = 'line' in deed ? [deed.line] : typing(safe === texts[at] ? hide(deed.text) : safe);
    // A prompt that comes again is no new text, but keys that are sent before it may be lost.
    const isAnswer = at > 0 && !texts[at - 1] && steps[at].appeared && steps[at].shown !== steps[at - 1].shown;
    const isPrompted = prompt && isAnswer && !expects.at(-1)?.endsWith(prompt);
    const waits = isPrompted ? [`Wait /${prompt.replace(/[$?]/, '\\$&')}$/`] : [];
    return [...expects.map((text) => `Expect ${quoteInTape(text)}`), ...waits, ...own];
  });
  const all = [
    `Set Columns ${size.cols}`,
    `Set Rows ${size.rows}`,
    `Run ${quoteInTape(program.map(hide).map(shellWord).join(' '))}`,
    '',
    ...lines,
  ];
  const note = (line: string): string =>
    line.includes(PLACEHOLDER) ? '# A secret is left out. Put a value for tests in its place.\n' : '';
  return all.map((line) => `${note(line)}${line}\n`).join('');
}

/** The longest text says most about what the program did, and the last is likely the prompt that shows it is ready. */
function chosen(texts: readonly string[]): string[] {
  const worded = texts.filter((text) => /[\p{L}\p{N}]/u.test(text));
  const longest = worded.toSorted((one, other) => other.length - one.length)[0];
  return [...new Set(texts)].filter((text) =>
    worded.length <= 3 ? worded.includes(text) || text === texts.at(-1) : text === longest || text === worded.at(-1),
  );
}

/** The text has until the first step that waited for the program to show up on the screen. */
function isTypedSecret(steps: readonly RecordedStep[], at: number): boolean {
  const { deed, shown } = steps[at];
  if (!('text' in deed)) return false;
  // One or two keys that are repeated, such as `jjjk`, move about in a program.
  if (!deed.isSecret && new Set(deed.text).size <= 2) return false;
  const end = steps.findIndex(({ appeared }, index) => index > at && appeared);
  // The first key may be an editor's command, which is not shown.
  const events = [deed.text.slice(0, 1), deed.text.slice(1)].map(
    (keys, step): TypingEvent => ({ type: 'input', step, keys, shown: () => shown }),
  );
  for (const later of steps.slice(at + 1, end + 1))
    events.push({ type: 'output', printed: () => '', shown: () => later.shown });
  let isSecret = false;
  of(...events)
    .pipe(typedSecrets())
    .subscribe((verdict) => {
      isSecret = verdict.steps.length > 0;
    });
  return isSecret || deed.isSecret === true;
}

function namedValues(text = ''): string[] {
  return [...text.matchAll(NAMED_VALUE)]
    .map(([all, name]) => all.slice(name.length).replace(/^['"]|['";]+$/g, ''))
    .filter((value) => value.length > 3 && !value.startsWith('$'));
}

function erased(text: string): string {
  return [...text].reduce((kept, key) => (key === '\x7f' ? kept.replace(/.$/su, '') : kept + key), '');
}

/** A tape's strings have no escapes, so one cannot hold all three kinds of quotes. */
function typing(text: string): string[] {
  return (text.match(/\x7f|`+|[^\x7f`]+/g) ?? []).map((part) =>
    part === '\x7f' ? 'Backspace' : `Type ${quoteInTape(part)}`,
  );
}

/** A tape's string cannot hold a line end, or a backtick beside both other quotes, so `sh` has to make those. */
function shellWord(word: string): string {
  if (/^[\w@%+:,./-]+(?:=[\w=,./-]*)?$/.test(word) && !/^\w+=/.test(word)) return word;
  return quotePosix(word).replace(/[\p{Cc}`]/gu, (character) => {
    const octal = [...Buffer.from(character)].map((byte) => `\\${byte.toString(8)}`).join('');
    // `$(...)` drops a line feed, which is the third character of IFS.
    return character === '\n' ? `'"\${IFS#??}"'` : `'"$(printf '${octal}')"'`;
  });
}
