import { assignPosix, type Dialect } from '../dialect.js';
import { quotePosix } from '../quoting.js';
import { restoreSh } from './restore.js';
import { wrapSh } from './wrapper.js';

/** sh can only read lines, so the text is quoted onto one. */
function toOneLine(text: string): string {
  return `${quotePosix(text).replaceAll('\n', () => `'"$__ptyrx_newline"'`)}\n`;
}

/** bash, where it is sh, would edit and expand our lines. It takes this only on a line of its own. */
export const NO_EDITING = '[ ! "${BASH_VERSION-}" ] || set +o emacs +o history +H';

const SH: Dialect = {
  name: 'sh',
  isPlain: true,
  scripts: ['dialects/sh/local.sh', 'dialects/sh/state.sh', 'dialects/sh/integration.sh'],
  launch: (path, { env }) => ({
    args: ['-i'],
    // The file that ENV names is read by our script, and only with `rc`.
    env: { HISTFILE: '/dev/null', ENV: undefined, __ptyrx_env: { ...process.env, ...env }.ENV, __ptyrx_start: path },
    // It listens outside the `eval`, since a `command exec` inside one ends bash 3.2, which is the sh of macOS.
    typed: ` ${NO_EDITING}\n __ptyrx_newline='\n'; IFS= read -r __ptyrx_script <"$__ptyrx_start"; eval "__ptyrx_script=$__ptyrx_script"; command eval "$__ptyrx_script"; __ptyrx_listen\n`,
  }),
  assign: assignPosix,
  export: (name, value) => `\\command export ${quotePosix(`${name}=${value}`)}`,
  changeTo: (folder) => `[ "$PWD" = ${quotePosix(folder)} ] || \\command cd ${quotePosix(folder)}`,
  restore: restoreSh,
  wrap: wrapSh,
  frameScript: toOneLine,
  frame: toOneLine,
  arm: ' __ptyrx_run\n',
  reads: 'fifo',
  stopSignal: 'SIGURG',
};

/** dash and busybox's ash differ in nothing that we use. */
export const PLAIN_SHELLS: readonly Dialect[] = [SH, { ...SH, name: 'dash' }, { ...SH, name: 'ash' }];
