import { textScrubber } from './scrub-text.js';
import { isWordsOrNumber } from './secret-pieces.js';

export interface KnownSecret {
  readonly name: string;
  readonly value: string;
}

const SECRET_NAME =
  /SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|WEBHOOK|(KEY|TOKEN|PASS|AUTH|AUTHORIZATION|COOKIE|JWT|_PWD|(^|_)(PAT|PW|DSN|SALT))S?\d*(_|$)/i;
/** Such a variable says something about a secret, and does not hold it. */
const DESCRIBING_NAME = /_(FILE|PATH|DIR|NAME|TYPE|MODE|METHOD|PROVIDER|HOST|DOMAIN|ENDPOINT)$|(TOKEN|AUTH)_UR[LI]$/i;
const PASSWORD_IN_URL = /^[\w+.:-]+:\/\/[^\s/:]*:([^\s/]+)@/;
const SHORTEST_SECRET = 8;
/** From this length on, words are a passphrase, and digits are a key. */
const SHORTEST_PHRASE = 16;
const PATH = /^(?:~|\.{0,2})\/.*$|^[\w./-]+\.[a-z]+$/;
/** The other lines of a key or of a JSON document are its frame, which every file of that kind has. */
const FRAME_LINE = /^-----.*-----$|^"\w+": "[a-z_]*",?$/;

/** The values of the variables that are named like a secret, and the passwords in URLs. Short values, words, numbers and paths are left out. */
export function knownSecrets(env: Readonly<Record<string, string | undefined>>): KnownSecret[] {
  return Object.entries(env).flatMap(([name, whole = '']) => {
    const isNamed = SECRET_NAME.test(name) && !DESCRIBING_NAME.test(name);
    const values = [isNamed ? whole.trim() : '', PASSWORD_IN_URL.exec(whole)?.[1] ?? ''];
    return values.filter((value) => !isOrdinary(value)).map((value) => ({ name, value }));
  });
}

/** The same for a command line: `--token=VALUE`, `--token VALUE`, `TOKEN=VALUE`, and passwords in URLs. */
export function secretsInArguments(args: readonly string[]): KnownSecret[] {
  return args.flatMap((arg, at) => {
    const [, name = /^--?([\w-]+)$/.exec(args[at - 1] ?? '')?.[1] ?? '', value = arg] =
      /^-*([\w-]+)=([^=].*)$/s.exec(arg) ?? [];
    return value.startsWith('--') ? [] : knownSecrets({ [name.replaceAll('-', '_')]: value });
  });
}

/**
 * Gives a function that puts `[secret NAME]` in place of each secret, also where it is escaped, broken by the end of a
 * row, or cut off after its first half. Each line of a longer value is replaced by itself, and the text keeps its lines.
 */
export function secretHider(secrets: readonly KnownSecret[]): (text: string) => string {
  const pieces = secrets
    .flatMap(({ name, value }) => {
      const mask = (found: string): string => `[secret ${name}]${found.replace(/[^\n]/g, '')}`;
      return piecesOf(value).map((piece) => ({ piece, mask }));
    })
    .sort((one, other) => other.piece.length - one.piece.length);
  // Whole secrets go first, and the longest of them, or one that starts like another would keep its end.
  const scrubbers = [
    ...pieces.map(({ piece, mask }) => textScrubber(piece, { mask, shortestStart: Infinity })),
    ...pieces
      .filter(({ piece }) => !piece.includes('\n'))
      // All keys of one kind start alike, and so do the examples in their manuals.
      .map(({ piece, mask }) =>
        textScrubber(piece, { mask, shortestStart: Math.max(SHORTEST_PHRASE, piece.length / 2) }),
      ),
  ];
  return (text) => scrubbers.reduce((scrubbed, scrub) => scrub(scrubbed), text);
}

export function piecesOf(value: string): string[] {
  const lines = value.split(/\r?\n|\\n/).map((line) => line.trim());
  if (lines.length === 1) return [value];
  return [value.replaceAll('\r\n', '\n'), ...lines.filter((line) => !isOrdinary(line) && !FRAME_LINE.test(line))];
}

function isOrdinary(value: string): boolean {
  if (value.length < SHORTEST_SECRET) return true;
  return (value.length < SHORTEST_PHRASE && isWordsOrNumber(value)) || (PATH.test(value) && !isBase64(value));
}

/** One key in 64 starts with a slash. It changes between small letters, capitals and digits more often than a path. */
function isBase64(value: string): boolean {
  return /^[A-Za-z\d+/]+=*$/.test(value) && (value.match(/[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]|\+/g)?.length ?? 0) >= 4;
}
