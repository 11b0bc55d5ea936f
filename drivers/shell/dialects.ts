import { basename } from 'node:path';
import { BASH } from './dialects/bash.js';
import type { Dialect, ShellName } from './dialects/dialect.js';
import { FISH } from './dialects/fish.js';
import { PWSH } from './dialects/pwsh.js';
import { PLAIN_SHELLS } from './dialects/sh.js';
import { ZSH } from './dialects/zsh.js';

const DIALECTS: readonly Dialect[] = [BASH, ZSH, FISH, PWSH, ...PLAIN_SHELLS];

export const SHELL_NAMES: readonly ShellName[] = DIALECTS.map(({ name }) => name);

/** Knows a shell by the name of its file, which may end in a version. */
export function dialectOf(file: string): Dialect | undefined {
  const name = basename(file).replace(/-?[\d.]+$|-preview$/, '');
  return DIALECTS.find((dialect) => dialect.name === (name === 'powershell' ? 'pwsh' : name));
}
