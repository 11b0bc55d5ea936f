const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: '\\x00-\\x7f',
  blank: '\\t ',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-\\/:-@\\[-`\\{-~',
  space: '\\t-\\r ',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9A-Fa-f',
};
const MAX_LENGTH = 2000;
const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|[pP].|x..|0[0-7]{0,2}|[1-7][0-7]{1,2}|.)`;
const POSIX_CLASS = String.raw`\[:\^?\w+:\]`;
const CLASS = String.raw`\[\^?\]?(?:${POSIX_CLASS}|\\.|(?!${POSIX_CLASS})[^\]\\])*\]`;
const GROUP = String.raw`\(\?(?:[imsU-]*[:)]|P?<\w+>|<?[=!])`;
const REPEAT = String.raw`(?:[*+?]|\{\d+(?:,\d*)?\})\??`;
const PIECE = new RegExp(String.raw`\\Q.*?(?:\\E|$)|${ESCAPE}|${CLASS}|(${GROUP}|\()|(${REPEAT})|.`, 'gsu');
const MEMBER = new RegExp(`${POSIX_CLASS}|${ESCAPE}|.`, 'gsu');

/** Compiles a pattern in Go's syntax, RE2, whose flags can change anywhere and last until their group ends. */
export function compilePattern(source: string): RegExp {
  if (source.length > MAX_LENGTH) throw new RangeError('A pattern can have 2,000 characters at most.');
  // Flags that hold for the whole pattern become JavaScript's own, so that messages show it much as it was written.
  const [, flags = '', body = source] = /^\(\?([ims]+)\)(?!.*\(\?[imsU]*-)(.*)$/s.exec(source) ?? [];
  const scopes = [''];
  const translate = (piece: string, group?: string, repeat?: string): string => {
    const scope = scopes.at(-1) ?? '';
    if (group) {
      if (/[=!]$/.test(group)) throw new Error('RE2 has no lookahead or lookbehind');
      const [, on = '', off = ''] = /^\(\?(\w*)-?(\w*)[:)]/.exec(group) ?? [];
      if (group.endsWith(')')) scopes.pop();
      scopes.push([...scope, ...on].filter((flag) => !off.includes(flag)).join(''));
      return group.endsWith(')') ? '' : group.replace(/^\(\?.*/, '(?:');
    }
    if (piece === ')') scopes.pop();
    if (repeat) return scope.includes('U') ? `${repeat}?`.replace(/(?<=.)\?\?$/, '') : repeat;
    if (piece === '.' && scope.includes('s')) return '[^]';
    if (piece === '^' && scope.includes('m')) return '(?<![^\\n])';
    if (piece === '$' && scope.includes('m')) return '(?![^\\n])';
    const atom = atomOf(piece);
    return scope.includes('i') ? inEitherCase(atom) : atom;
  };
  try {
    return new RegExp(body.replace(PIECE, translate), [...new Set(`${flags}u`)].join(''));
  } catch (error) {
    throw new SyntaxError(`The pattern /${source}/ is not valid: ${(error as Error).message.split(': ').at(-1)}.`);
  }
}

function atomOf(piece: string): string {
  if (piece.startsWith('\\Q')) return piece.replace(/^\\Q|\\E$/g, '').replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  if (/^\[\[:\^\w+:\]\]$/.test(piece)) return `[^${memberOf(piece.slice(1, -1).replace('^', ''))}]`;
  if (/^\[\^?\]$/.test(piece)) throw new Error('Unterminated character class');
  if (/^\[./s.test(piece))
    return `[${piece
      .slice(1, -1)
      .replace(MEMBER, memberOf)
      .replace(/(\\[dsw])-/gi, '$1\\-')}]`;
  if (piece === '\\A') return '(?<![^])';
  if (piece === '\\z') return '(?![^])';
  return piece === '\\-' ? '-' : memberOf(piece);
}

/** Go takes any sign after a backslash, and a stray bracket, as itself. JavaScript's Unicode mode is stricter. */
function memberOf(piece: string): string {
  const [, posix] = /^\[:(\^?\w+):\]$/.exec(piece) ?? [];
  if (posix && !Object.hasOwn(POSIX_CLASSES, posix)) throw new Error(`${piece} is not a class that can stand here`);
  if (posix) return POSIX_CLASSES[posix];
  const [, letter, name] = /^\\([pP])\{?(\w+)\}?$/.exec(piece) ?? [];
  if (name) return `\\${letter}{${name.length > 2 && name !== 'Any' ? 'Script=' : ''}${name}}`;
  if (/^\\(?:0|\d\d)/.test(piece)) return `\\u{${Number.parseInt(piece.slice(1), 8).toString(16)}}`;
  if (/^\\\d/.test(piece)) throw new Error('RE2 has no backreferences');
  if (/^[\]{}]$/.test(piece)) return `\\${piece}`;
  return piece
    .replace(/^\\x\{/, '\\u{')
    .replace(/^\\a$/, '\\x07')
    .replace(/^\\([ !"#%&',:;<=>@_`~])$/, '$1');
}

/** Node 20 cannot ignore case in a part of a pattern, so each letter and range gets its other case. */
function inEitherCase(atom: string): string {
  const isClass = atom.startsWith('[');
  return atom.replace(
    /\\(?:[pPu]\{[^}]*\}|x..|.)|([a-z]-[a-z]|[A-Z]-[A-Z]|(?<!.-)\p{L}(?!-.)|^\p{L})/gu,
    (found, letters) => {
      if (!letters) return found;
      const both = found.toLowerCase() + found.toUpperCase();
      return isClass ? both : `[${both}]`;
    },
  );
}
