/** What a shell's script tells its transport. The handshake has the marks that say how far a command is. */
export type Report =
  /** Whether the shell is in the user's rc and profile files. */
  | { readonly type: 'user-files'; readonly isReading: boolean }
  /** `mark` tells the shell from any other process of its number. */
  | { readonly type: 'identity'; readonly pid: string; readonly mark: string }
  | { readonly type: 'stderr'; readonly bytes: Uint8Array }
  /** All that was written to a relay has come, and the shell waits to hear so. */
  | { readonly type: 'relayed' }
  | { readonly type: 'exports-begin' | 'exports-end' }
  | { readonly type: 'exports-part'; readonly script: string };

const LETTERS: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  E: '\x1b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** Reads a mark of the form `P;KEY=VALUE`. */
export function parseReport({ key, value }: { readonly key: string; readonly value: string }): Report | undefined {
  switch (key) {
    case 'Rc':
      return { type: 'user-files', isReading: value === 'begin' };
    case 'Identity': {
      const [pid, ...rest] = value.split(' ');
      return { type: 'identity', pid, mark: rest.join(' ') };
    }
    case 'Stderr':
      return { type: 'stderr', bytes: unquote(value) };
    case 'Relayed':
      return { type: 'relayed' };
    case 'Exports':
      if (value.startsWith('+')) return { type: 'exports-part', script: value.slice(1) };
      return { type: value === 'end' ? 'exports-end' : 'exports-begin' };
    default:
      return undefined;
  }
}

/** A piece of standard error comes as `printf %q` writes it, after a line feed that forces the form `$'…'`. */
function unquote(quoted: string): Uint8Array {
  const text = quoted
    .slice("$'\\n".length, -1)
    .replace(/\\([0-7]{1,3}|.)/g, (_, code: string) =>
      /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (LETTERS[code] ?? code),
    );
  return Buffer.from(text, 'latin1');
}
