/** What a shell's script tells its transport. The handshake has the marks that say how far a command is. */
export type Report =
  /** Whether the shell is in the user's rc and profile files. */
  | { readonly type: 'user-files'; readonly isReading: boolean }
  /** `mark` tells the shell from any other process of its number. */
  | { readonly type: 'identity'; readonly pid: string; readonly mark: string }
  | { readonly type: 'host'; readonly host: string }
  /** How many of the tildes that we have sent have arrived. */
  | { readonly type: 'tildes'; readonly count: number }
  | { readonly type: 'place'; readonly place: string }
  | { readonly type: 'cwd'; readonly cwd: string }
  /** The far side has started `bash` or `sh`, which waits for its script. */
  | { readonly type: 'shell'; readonly kind: string }
  /** A far shell has ended, and another is about to take its place on the same connection. */
  | { readonly type: 'replaced' }
  /** A far shell is ending in good order. Only a supervisor knows its code. */
  | { readonly type: 'leaving'; readonly exitCode: number | undefined }
  /** The far side lacks a program that it needs to take standard input. */
  | { readonly type: 'no-decoder' }
  /** The answer to a ping. */
  | { readonly type: 'heard' }
  | { readonly type: 'watcher'; readonly numberOfRead: number }
  /** The watcher has told the shell to drop the rest of its command. */
  | { readonly type: 'warned' }
  | { readonly type: 'seen'; readonly ticket: string; readonly description: string }
  | { readonly type: 'stderr'; readonly bytes: Uint8Array }
  /** All that was written to a relay has come, and the shell waits to hear so. */
  | { readonly type: 'relayed' }
  | { readonly type: 'exports-begin' | 'exports-end' }
  | { readonly type: 'exports-part'; readonly bytes: Uint8Array };

/** Reads a mark of the form `P;KEY=VALUE`. `unquote` undoes the quoting of `printf %q`. */
export function parseReport(
  { key, value }: { readonly key: string; readonly value: string },
  unquote: (word: string) => string,
): Report | undefined {
  switch (key) {
    case 'Rc':
      return { type: 'user-files', isReading: value === 'begin' };
    case 'Identity': {
      const [pid, ...rest] = value.split(' ');
      return { type: 'identity', pid, mark: rest.join(' ') };
    }
    case 'Host':
      return { type: 'host', host: value };
    case 'Tildes':
      return { type: 'tildes', count: Number(value) };
    case 'Place':
      return { type: 'place', place: value };
    case 'Shell':
      return { type: 'shell', kind: value };
    case 'Replaced':
      return { type: 'replaced' };
    case 'Leaving':
      return { type: 'leaving', exitCode: value === '' ? undefined : Number(value) };
    case 'Decoder':
      return { type: 'no-decoder' };
    case 'Heard':
      return { type: 'heard' };
    case 'Watcher':
      return { type: 'watcher', numberOfRead: Number(value) };
    case 'Warned':
      return { type: 'warned' };
    case 'Seen': {
      const [ticket] = value.split(' ', 1);
      return { type: 'seen', ticket, description: value.slice(ticket.length + 1) };
    }
    case 'Stderr':
      // Bash quotes the bytes after a line feed, which forces the form `$'…'`.
      return { type: 'stderr', bytes: fromHex(value) ?? Buffer.from(unquote(value).slice(1), 'latin1') };
    case 'Relayed':
      return { type: 'relayed' };
    case 'Exports':
      if (value === 'begin' || value === 'end') return { type: `exports-${value}` };
      return { type: 'exports-part', bytes: fromHex(value) ?? Buffer.from(value.slice(1)) };
    default:
      return undefined;
  }
}

/** Plain sh sends an `x` and what `od` prints. */
function fromHex(value: string): Uint8Array | undefined {
  return value.startsWith('x') ? Buffer.from(value.slice(1).replaceAll(' ', ''), 'hex') : undefined;
}
