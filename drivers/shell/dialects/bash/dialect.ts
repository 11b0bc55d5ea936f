import { assignPosix, type Dialect, exportPosix } from '../dialect.js';
import { quotePosix } from '../quoting.js';
import { restoreBash } from './restore.js';
import { wrapBash } from './wrapper.js';

/** The script holds the nonce and the user's variables. It stays out of the here-string, which may be a temporary file. */
export const RUN_SCRIPT = String.raw`\builtin source /dev/fd/37 37<<<'\builtin eval -- "$__ptyrx_script"'`;

/**
 * A late SIGINT makes bash drop what it has read of a line, and the rest may open a quote. This is an idle argument,
 * and closes a double quote if one is open. An open single quote ends its line as a double one, which the next closes.
 */
const CLOSE_QUOTE = String.raw`'"'\'`;

export const BASH: Dialect = {
  name: 'bash',
  scripts: [
    'dialects/bash/local.bash',
    'dialects/bash/prompt.bash',
    'dialects/bash/state.bash',
    'dialects/bash/integration.bash',
  ],
  launch: (path, { login }) => ({
    args: [...(login ? ['--login'] : []), '--noprofile', '--norc', '--noediting', '+o', 'history', '-i'],
    // bash would shorten the user's history file to its default length.
    env: { HISTFILE: '/dev/null', PROMPT_COMMAND: undefined, __ptyrx_start: path },
    typed: ` IFS= \\builtin read -rd '' __ptyrx_script <"$__ptyrx_start"; ${RUN_SCRIPT}\n`,
  }),
  assign: assignPosix,
  export: exportPosix,
  changeTo: (folder) => `[[ $PWD == ${quotePosix(folder)} ]] || \\builtin cd ${quotePosix(folder)}`,
  restore: restoreBash,
  wrap: wrapBash,
  arm:
    ` __ptyrx_enter __ptyrx_fetch ${CLOSE_QUOTE} || ((1));` +
    ' \\builtin source /dev/fd/0 <<<"$__ptyrx_runner" && ((1));' +
    ' { __ptyrx_enter __ptyrx_close && ((1)); } >&0 2>&0\n',
  frame: (text) => `${Buffer.byteLength(text)}\n${text}`,
  reads: 'fifo',
  stopSignal: 'SIGURG',
};
