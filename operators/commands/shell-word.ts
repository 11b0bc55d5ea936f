/** A part of a word as `printf %q` writes it: ANSI-C quotes, single quotes, an escaped character, or plain ones. */
const PART = /\$'((?:[^'\\]|\\.)*)'|'([^']*)'|\\(.)|([^ \t\n'"\\;&|<>()$`]+)/gsy;
const NAMED: Partial<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** Undoes the quoting of a text that is one quoted shell word, given as one character per byte. Any other stays as it is. */
export function unquoteWord(text: string): string {
  const parts = [...text.matchAll(PART)];
  if (parts.reduce((length, [part]) => length + part.length, 0) < text.length) return text;
  return parts.map(([, ansi, ...literal]) => (ansi === undefined ? literal.join('') : decodeAnsiC(ansi))).join('');
}

function decodeAnsiC(text: string): string {
  return text.replace(/\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))/gs, (_, octal?: string, hex?: string, other = '') =>
    octal || hex ? String.fromCharCode(Number.parseInt(octal ?? hex ?? '', octal ? 8 : 16)) : (NAMED[other] ?? other),
  );
}
