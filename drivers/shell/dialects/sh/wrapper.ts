import { quotePosix as quote } from '../quoting.js';
import { cannotEnter, cannotSet, EXIT_WHEN_STOPPED, explicitPath, toFiles, type Wrapping } from '../wrapper.js';

/** The text sees the last command's `$?`, and not that of our own steps. */
const LAST_STATUS = '{ __ptyrx_last_status() { return "$__ptyrx_status"; }; __ptyrx_last_status && :; } 2>/dev/null';

/** `redirections` go on the text itself. A subshell leaves nothing of `cwd` and `env` to undo. */
export function wrapSh(text: string, wrapping: Wrapping, redirections = toFiles(wrapping, quote)): string {
  const { cwd, env } = wrapping;
  const run = `${LAST_STATUS}; \\command eval ${quote(` ${text}`)}${redirections}`;
  if (cwd === undefined && env === undefined) return run;
  const steps = Object.entries(env ?? {}).map(([name, value]) =>
    orRefuse(value === undefined ? `unset -v ${name}` : `export ${quote(`${name}=${value}`)}`, cannotSet(name)),
  );
  if (cwd !== undefined) steps.unshift(orRefuse(`cd ${quote(explicitPath(cwd))}`, cannotEnter(cwd)));
  return `( ${[`{ ${EXIT_WHEN_STOPPED}; } 2>/dev/null`, ...steps, run].join('; ')} )`;
}

/** The redirection also hides a value from `set -x`. */
function orRefuse(builtin: string, message: string): string {
  return `{ \\command ${builtin}; } 2>/dev/null || { \\command printf '%s\\n' ${quote(message)} >&2; \\exit 1; }`;
}
