import { wrapZsh } from '../bash/wrapper.js';
import { assignPosix, type Dialect, exportPosix } from '../dialect.js';
import { quotePosix } from '../quoting.js';

const NO_NOTICES = '{ __ptyrx_stop_notices; } &>/dev/null; ';

export const ZSH: Dialect = {
  name: 'zsh',
  scripts: ['dialects/zsh/state.zsh', 'dialects/zsh/integration.zsh'],
  launch: (path, { login }) => ({
    args: [...(login ? ['--login'] : []), '--no-rcs', '--no-zle', '-i'],
    env: { __ptyrx_start: path },
    typed: ` IFS= builtin read -rd '' __ptyrx_script <"$__ptyrx_start"; builtin eval "$__ptyrx_script"\n`,
  }),
  assign: assignPosix,
  export: exportPosix,
  changeTo: (folder) => `[[ $PWD == ${quotePosix(folder)} ]] || \\builtin cd -q ${quotePosix(folder)}`,
  wrap: (text, wrapping) => (wrapping.stdoutPath ? NO_NOTICES : '') + wrapZsh(text, wrapping),
  arm: '',
  stopSignal: 'SIGURG',
  reads: 'lines',
};
