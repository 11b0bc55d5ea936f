import type { Environment } from '../process/find-program.js';
import type { Dialect, UserFiles } from './dialects/dialect.js';
import { pagersScript } from './pagers.js';
import { readScript } from './read-script.js';

export interface ScriptSettings extends UserFiles {
  readonly nonce: string;
  readonly env: Environment;
  /** The exported variables of the shell that this one replaces, in the shell's own syntax. */
  readonly exports: string;
  readonly folder?: string;
}

export function startupScript(
  dialect: Dialect,
  scripts: readonly string[],
  { rc, login, env, ...settings }: ScriptSettings,
): string {
  const pagers = rc || login ? pagersScript(dialect, env) : '';
  const values = Object.entries({ ...settings, pagers, rc: rc ? '1' : '', login: login ? '1' : '' });
  return [...values.map(([name, value]) => dialect.assign(`__ptyrx_${name}`, value)), ...scripts.map(readScript)].join(
    '\n',
  );
}
