// The scripts that are sent to a far side.
import { callLists } from '../../process/system-calls.js';
import { compactScript } from '../compact-script.js';
import { BASH, RUN_SCRIPT } from '../dialects/bash/dialect.js';
import { assignPosix, type Dialect } from '../dialects/dialect.js';
import { dialectOf } from '../dialects/dialects.js';
import { quotePosix } from '../dialects/quoting.js';
import { NO_EDITING } from '../dialects/sh/dialect.js';
import { startupScript } from '../startup-script.js';
import type { TransportOptions } from '../transport.js';
import { SCRIPT_READER } from './far-lines.js';

/**
 * What a far bash's prompt reads, given afresh with each command. Each SIGINT, and each hook that reads, can cost it one
 * of these lines. It reads ahead by 128 bytes, or from 5.1 by 1,024, and the padding makes either end where a line does.
 */
const PROMPT_INPUT = BASH.arm.padStart(256).repeat(6).trimEnd();

export function settingsOf(values: Readonly<Record<string, string>>): string[] {
  return Object.entries(values).map(([name, value]) => assignPosix(`__ptyrx_${name}`, value));
}

/** For the first sh there. It starts the shell, and then asks for that shell's script. */
export function startScript(options: TransportOptions): string {
  const { nonce, shell, cols, rows } = options;
  const settings = settingsOf({
    nonce,
    file: shell ?? '',
    kind: shell === undefined ? '' : dialectOf(shell) === BASH ? 'bash' : 'sh',
    size: `rows ${rows} cols ${cols}`,
    reader: SCRIPT_READER,
    bash_arguments: BASH.launch('', options).args.join(' '),
    no_editing: NO_EDITING,
    bash_start: RUN_SCRIPT,
    ...Object.fromEntries(Object.entries(callLists()).map(([kind, list]) => [`calls_${kind}`, ` ${list.join(' ')} `])),
  });
  const scripts = [
    'far/scripts/far-print.sh',
    'far/scripts/far-jobs.sh',
    'far/scripts/far-watcher.sh',
    'far/scripts/far-supervisor.sh',
    'far/scripts/far-start.sh',
  ];
  return [...settings, ...scripts.map(compactScript)].join('\n');
}

/** `clears` says whether the screen has only our own set-up so far. */
export function shellScript(dialect: Dialect, options: TransportOptions, isEntered: boolean, clears: boolean): string {
  const { cwd, env, exports } = options;
  const variables = Object.entries(env).map(([name, value]) =>
    value === undefined ? `command unset ${quotePosix(name)}` : `command export ${quotePosix(`${name}=${value}`)}`,
  );
  // A folder that was asked for must be there. One that an earlier shell was in may have been removed since.
  const enter = cwd === undefined ? [] : [`cd -- ${quotePosix(cwd)} ${exports ? '2>/dev/null' : '|| exit'}`];
  const own =
    dialect === BASH
      ? [
          'far/scripts/far.bash',
          'dialects/bash/prompt.bash',
          'dialects/bash/state.bash',
          'dialects/bash/integration.bash',
        ]
      : ['far/scripts/far-plain.sh', 'dialects/sh/state.sh', 'dialects/sh/integration.sh'];
  const script = startupScript(dialect, options, {
    scripts: ['far/scripts/far-jobs.sh', 'far/scripts/far.sh', 'far/scripts/far-input.sh', ...own].map(compactScript),
    nameTerminal: 'export "GPG_TTY=$__ptyrx_tty_name"',
    settings: { arms: PROMPT_INPUT, entered: isEntered ? '1' : '', clears: clears ? '1' : '' },
  });
  return [...variables, ...enter, script].join('\n');
}

/** Calls a function of far-jobs.sh on a shell, from outside. */
export function jobsScript(name: string, ...args: string[]): string {
  return `${compactScript('far/scripts/far-jobs.sh')}\n__ptyrx_${name} ${args.map(quotePosix).join(' ')}`;
}
