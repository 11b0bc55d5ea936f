import type { Environment } from '../../process/find-program.js';
import type { Dialect } from './dialect.js';

export const NO_PAGERS: Environment = {
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  MANPAGER: 'cat',
  SYSTEMD_PAGER: 'cat',
  GH_PAGER: 'cat',
  BAT_PAGER: 'cat',
  PSQL_PAGER: 'cat',
  AWS_PAGER: '',
};

/** What a shell runs after the user's files, to have the pagers of `env` again. One that `env` removes is theirs to set. */
export function pagersScript(dialect: Dialect, env: Environment): string {
  return Object.keys(NO_PAGERS)
    .flatMap((name) => (env[name] === undefined ? [] : [dialect.export(name, env[name])]))
    .join('\n');
}
