import type { Dialect } from './dialect.js';

export const quoteFish = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

export const FISH: Dialect = {
  name: 'fish',
  scripts: ['integration.fish'],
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
  arm: '',
  reads: 'keys',
};
