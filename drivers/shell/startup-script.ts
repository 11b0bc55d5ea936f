import { readFileSync } from 'node:fs';
import { cannotLoad } from '../errors.js';
import type { Dialect } from './dialects/dialect.js';

export interface ScriptSettings {
  readonly nonce: string;
  readonly rc: boolean;
  /** The exported variables of the shell that this one replaces, in the shell's own syntax. */
  readonly exports: string;
  readonly folder?: string;
}

export function startupScript(
  dialect: Dialect,
  scripts: readonly string[],
  { rc, ...settings }: ScriptSettings,
): string {
  const values = Object.entries({ ...settings, rc: rc ? '1' : '' });
  return [...values.map(([name, value]) => dialect.assign(`__ptyrx_${name}`, value)), ...scripts.map(readScript)].join(
    '\n',
  );
}

function readScript(name: string): string {
  try {
    return readFileSync(new URL(`./scripts/${name}`, import.meta.url), 'utf8');
  } catch (cause) {
    throw cannotLoad(name, cause);
  }
}
