// How a POSIX script of ours is run by any shell, and how its answer is read from the terminal.

import { compactScript } from './compact-script.js';
import type { ShellName } from './dialects/dialect.js';
import { quoteFish, quotePosix, quotePwsh } from './dialects/quoting.js';

/** As quiet.sh wraps them. */
const LINE_LENGTH = 900;

export interface ScriptResult {
  readonly exitCode: number;
  readonly output: Buffer;
  readonly errors: string;
}

/** The command ends with the shell's last status, in a way that no trap or option takes for a failure. */
export function quietCommand(shell: ShellName, tag: string, script: string, args: readonly string[]): string {
  const line = (quote: (text: string) => string, status: string): string =>
    `/bin/sh -c ${quote(compactScript('scripts/quiet.sh'))} sh "${status}" ${[tag, script, ...args].map(quote).join(' ')}`;
  if (shell === 'pwsh') return line(quotePwsh, '$LASTEXITCODE');
  return shell === 'fish' ? line(quoteFish, '$status') : `${line(quotePosix, '$?')} && { \\:; } 2>/dev/null`;
}

/** `others` is what other programs have printed meanwhile. Gives nothing unless the answer is whole. */
export function readAnswer(printed: string, tag: string): (ScriptResult & { readonly others: Buffer }) | undefined {
  const [start, end] = [printed.indexOf(`${tag}<`), printed.lastIndexOf(`${tag}>`)];
  if (start < 0 || end < 0) return undefined;
  const lines: string[] = [];
  const others = printed.slice(start, end).replace(new RegExp(`${tag}(?:<|:(.*))\\r*\\n`, 'g'), (_, line) => {
    if (line !== undefined) lines.push(line);
    return '';
  });
  // Each line is one write, so one of another length has been broken into.
  if (lines.slice(0, -1).some(({ length }) => length !== LINE_LENGTH)) return undefined;
  const bytes = Buffer.from(lines.join(''), 'base64');
  const at = bytes.lastIndexOf(tag);
  const [, exitCode, errors] = (at >= 0 && /^(\d+) (.*)$/s.exec(bytes.toString('utf8', at + tag.length))) || [];
  if (exitCode === undefined) return undefined;
  return { exitCode: Number(exitCode), output: bytes.subarray(0, at), errors, others: Buffer.from(others, 'latin1') };
}
