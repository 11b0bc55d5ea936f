import type { Environment } from '../../drivers/process/find-program.js';
import type { TapeShell } from './tape.js';

export interface Program {
  readonly file: string;
  readonly args: readonly string[];
  readonly env?: Environment;
}

const PROMPT = '\x1b[38;2;91;86;224m>\x1b[m ';
const BASH_ENV = { PS1: '\\[\\e[38;2;90;86;224m\\]> \\[\\e[m\\]', PROMPT_COMMAND: undefined, HISTFILE: '/dev/null' };
const FISH_SETUP =
  "set -g fish_greeting; function fish_prompt; printf '%s> %s' (set_color 5B56E0) (set_color normal); end";
const NU_SETUP = `$env.PROMPT_COMMAND = ''; $env.PROMPT_COMMAND_RIGHT = ''; $env.PROMPT_INDICATOR = '${PROMPT}'; $env.config.show_banner = false`;
const POWERSHELL_SETUP =
  "function prompt { Write-Host '>' -ForegroundColor Blue -NoNewline; ' ' }; Set-PSReadLineOption -HistorySaveStyle SaveNothing";
const POWERSHELL_ARGS = ['-NoProfile', '-NoLogo', '-NoExit', '-Command', POWERSHELL_SETUP];

/** Each shell has the prompt `> `, reads no rc file and stores no history, so that a tape plays alike for everyone. */
export const SHELLS: Readonly<Record<TapeShell, Program>> = {
  bash: {
    file: 'bash',
    args: ['--norc', '--noprofile', '+o', 'history'],
    env: { ...BASH_ENV, BASH_SILENCE_DEPRECATION_WARNING: '1' },
  },
  ksh: { file: 'ksh', args: [], env: { PS1: '> ', ENV: '/./dev/null', HISTFILE: '/dev/null' } },
  osh: { file: 'osh', args: ['--norc'], env: BASH_ENV },
  zsh: { file: 'zsh', args: ['-f'], env: { PROMPT: '%F{#5B56E0}> %f', PS1: undefined, HISTFILE: undefined } },
  fish: { file: 'fish', args: ['--no-config', '--private', '--init-command', FISH_SETUP] },
  nu: { file: 'nu', args: ['--no-config-file', '--no-history', '--execute', NU_SETUP] },
  xonsh: { file: 'xonsh', args: ['--no-rc', '-DPROMPT={#5B56E0}>{RESET} ', '-DXONSH_HISTORY_BACKEND=dummy'] },
  pwsh: { file: 'pwsh', args: POWERSHELL_ARGS },
  powershell: { file: 'powershell', args: POWERSHELL_ARGS },
  cmd: { file: 'cmd.exe', args: ['/d', '/k', 'prompt $G$S'] },
};
