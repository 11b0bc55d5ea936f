import { basename } from 'node:path';
import { BASH } from './bash/dialect.js';
import type { Dialect, ShellName } from './dialect.js';
import { FISH } from './fish/dialect.js';
import { PWSH } from './pwsh/dialect.js';
import { PLAIN_SHELLS } from './sh/dialect.js';
import { ZSH } from './zsh/dialect.js';

const DIALECTS: readonly Dialect[] = [BASH, ZSH, FISH, PWSH, ...PLAIN_SHELLS];

export const SHELL_NAMES: readonly ShellName[] = DIALECTS.map(({ name }) => name);

/** Knows a shell by the name of its file, which may end in a version. */
export function dialectOf(file: string): Dialect | undefined {
  const name = basename(file).replace(/-?[\d.]+$|-preview$/, '');
  return DIALECTS.find((dialect) => dialect.name === name);
}
