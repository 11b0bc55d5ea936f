import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { cannotLoad } from '../errors.js';
import type { Environment } from '../process/find-program.js';

export type ShellName = 'bash' | 'zsh' | 'fish' | 'pwsh';

/** What differs between shells, outside their scripts. */
export interface Dialect {
  readonly name: ShellName;
  /** The scripts of a local shell, in the order that they run. */
  readonly scripts: readonly string[];
  /** How to start the shell so that it runs the file at `path`. */
  launch(path: string, rc: boolean): { args: string[]; env?: Environment; typed?: string };
  assign(name: string, value: string): string;
  /** Typed at the prompt, this makes the shell wait for a command. */
  readonly arm: string;
  /**
   * How the shell reads at its prompt. One that reads `lines` has its editor off, and `arm` can safely be typed twice.
   * One that reads `keys` has set up the terminal for its editor. `nothing` is typed at PowerShell, and the terminal's
   * settings are left to it: .NET remembers what it has set, and hangs if that is changed.
   */
  readonly reads: 'lines' | 'keys' | 'nothing';
  /**
   * It acts on SIGINT in another thread. So it gets one before its program does, or it would go on to the next program,
   * and it must come to rest before its next command, or that would be stopped instead.
   */
  readonly hearsSignalsLate?: true;
}

const KILL_LINE = '\x15';

export function quotePosix(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

const quoteFish = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
// PowerShell takes typographic quotes as quotes too.
const quotePowerShell = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
const assignPosix = (name: string, value: string): string => `${name}=${quotePosix(value)}`;

export const BASH: Dialect = {
  name: 'bash',
  scripts: ['local.bash', 'integration.bash'],
  launch: (path) => ({
    args: ['--noprofile', '--norc', '--noediting', '+o', 'history', '-i'],
    // bash would shorten the user's history file to its default length.
    env: { HISTFILE: '/dev/null', PROMPT_COMMAND: undefined, __ptyrx_start: path },
    typed: ' \\builtin source "$__ptyrx_start"\n',
  }),
  assign: assignPosix,
  arm: `${KILL_LINE} \\builtin source /dev/fd/37 37<<<"$__ptyrx_runner" && { :; } &>/dev/null; { __ptyrx_end && :; } &>/dev/null\n`,
  reads: 'lines',
};

const DIALECTS: readonly Dialect[] = [
  BASH,
  {
    name: 'zsh',
    scripts: ['integration.zsh'],
    launch: (path) => ({
      args: ['--no-rcs', '--no-zle', '-i'],
      env: { __ptyrx_start: path },
      typed: ' builtin source "$__ptyrx_start"\n',
    }),
    assign: assignPosix,
    arm: `${KILL_LINE} __ptyrx_run\n`,
    reads: 'lines',
  },
  {
    name: 'fish',
    scripts: ['integration.fish'],
    launch: (path, rc) => ({
      args: [
        ...(rc ? [] : ['--no-config']),
        '--private',
        '--interactive',
        '--init-command',
        `source ${quoteFish(path)}`,
      ],
    }),
    assign: (name, value) => `set -g ${name} ${quoteFish(value)}`,
    arm: '\x1d',
    reads: 'keys',
  },
  {
    name: 'pwsh',
    scripts: ['integration.ps1'],
    launch: (path, rc) => ({
      args: [
        '-NoLogo',
        ...(rc ? [] : ['-NoProfile']),
        '-NoExit',
        '-Command',
        `Remove-Module PSReadLine -ErrorAction Ignore; . ${quotePowerShell(path)}`,
      ],
      env: { POWERSHELL_UPDATECHECK: 'Off' },
    }),
    assign: (name, value) => `$global:${name} = ${quotePowerShell(value)}`,
    arm: '',
    reads: 'nothing',
    hearsSignalsLate: true,
  },
];

export const SHELL_NAMES: readonly ShellName[] = DIALECTS.map(({ name }) => name);

/** Knows a shell by the name of its file, which may end in a version. */
export function dialectOf(file: string): Dialect | undefined {
  const name = basename(file).replace(/-?[\d.]+$|-preview$/, '');
  return DIALECTS.find((dialect) => dialect.name === (name === 'powershell' ? 'pwsh' : name));
}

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
