import type { Dialect } from './dialects/dialect.js';
import { pagersScript } from './dialects/pagers.js';
import type { TransportOptions } from './transport.js';

export interface ScriptParts {
  /** Their text. */
  readonly scripts: readonly string[];
  /** Sets GPG_TTY to the shell's terminal. */
  readonly nameTerminal: string;
  /** Each becomes a variable, with `__ptyrx_` before its name. */
  readonly settings?: Readonly<Record<string, string>>;
}

export function startupScript(
  dialect: Dialect,
  { rc, login, env, nonce, exports, cwd }: TransportOptions,
  { scripts, nameTerminal, settings }: ScriptParts,
): string {
  const pagers = rc || login ? pagersScript(dialect, env) : '';
  // These come after the user's files, and after the variables of the shell that this one replaces.
  const lastSteps = [!('GPG_TTY' in env) && nameTerminal, exports && cwd && dialect.changeTo(cwd)];
  const values = Object.entries({
    ...settings,
    nonce,
    exports: exports && (dialect.restore?.(exports) ?? exports),
    pagers,
    last_steps: lastSteps.filter(Boolean).join('\n'),
    rc: rc ? '1' : '',
    login: login ? '1' : '',
  });
  return [...values.map(([name, value]) => dialect.assign(`__ptyrx_${name}`, value)), ...scripts].join('\n');
}
