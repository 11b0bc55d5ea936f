import type { Dialect } from '../dialect.js';
import { quoteFish } from '../quoting.js';
import { frameFish, wrapFish } from './wrapper.js';

export const FISH: Dialect = {
  name: 'fish',
  scripts: ['dialects/fish/state.fish', 'dialects/fish/integration.fish'],
  launch: (path, { rc, login }) => ({
    args: [
      // config.fish is its profile too.
      ...(login ? ['--login'] : rc ? [] : ['--no-config']),
      // The answers to its questions at each prompt would wake a background job, as a key does.
      '--features=no-query-term',
      '--private',
      '--interactive',
      '--init-command',
      `builtin read --global --null __ptyrx_script <${quoteFish(path)}; eval $__ptyrx_script`,
    ],
    [rc || login ? 'typedLater' : 'typed']: '\x1d',
  }),
  assign: (name, value) => `set -g ${name} ${quoteFish(value)}`,
  export: (name, value) => `set -gx ${name} ${quoteFish(value)}`,
  changeTo: (folder) => `test $PWD = ${quoteFish(folder)}; or builtin cd ${quoteFish(folder)} 2>/dev/null`,
  wrap: wrapFish,
  frame: frameFish,
  arm: '',
  reads: 'keys',
};
