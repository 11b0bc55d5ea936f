import type { Dialect } from './dialect.js';

const quote = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

export const FISH: Dialect = {
  name: 'fish',
  scripts: ['integration.fish'],
  launch: (path, rc) => ({
    args: [
      ...(rc ? [] : ['--no-config']),
      '--private',
      '--interactive',
      '--init-command',
      `builtin read --global --null __ptyrx_script <${quote(path)}; eval $__ptyrx_script`,
    ],
  }),
  assign: (name, value) => `set -g ${name} ${quote(value)}`,
  arm: '\x1d',
  reads: 'keys',
};
