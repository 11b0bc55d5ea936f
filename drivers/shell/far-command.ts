import type { CommandSetup } from './command-setup.js';
import { wrapBash } from './wrappers/posix.js';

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

/** Wraps a command for the far side, where the functions of far.bash stand in for pipes to the host. */
export function wrapFar(text: string, { cwd, env, stdin, onStderr }: CommandSetup): string {
  const redirections = (stdin ? ' < <({ __ptyrx_feed; } 2>/dev/null)' : '') + (onStderr ? ' 2>&38 38>&-' : '');
  return wrapBash(text, { cwd, env }, redirections, onStderr && '__ptyrx_open_stderr');
}

/** A piece of standard error comes as `printf %q` writes it, after a line feed that forces the form `$'…'`. */
export function unquoteStderr(quoted: string): Uint8Array {
  const text = quoted
    .slice("$'\\n".length, -1)
    .replace(/\\([0-7]{1,3}|.)/g, (_, code: string) =>
      /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (LETTERS[code] ?? code),
    );
  return Buffer.from(text, 'latin1');
}
