import { quotePosix } from '../quoting.js';
import { COPIER, cannotEnter, cannotSet, EXIT_WHEN_STOPPED, explicitPath, toFiles, type Wrapping } from '../wrapper.js';

/** The text sees the last command's `$?`, and not that of our own steps. */
const LAST_STATUS =
  '{ __ptyrx_last_status() { \\builtin return "$__ptyrx_status"; }; __ptyrx_last_status && ((1)); } &>/dev/null';

/** What follows a `cd` at a prompt. bash's are not run in a function, where what they declare would be local. */
const BASH_HOOKS = [
  '{ __ptyrx_before_hooks; } &>/dev/null',
  '\\builtin eval -- "$__ptyrx_value" </dev/null',
  '{ __ptyrx_after_hooks; } &>/dev/null',
].join('; ');
const ZSH_HOOKS = '__ptyrx_run_hooks </dev/null';

/** Only without job control does bash keep its notices about jobs out of the command's errors. */
export const NO_NOTICES = `[[ ! -o monitor ]] || { __ptyrx_undo='\\builtin set -m'; \\builtin set +m; }`;

/** `redirections` go on the text itself, and `before` runs first, in the shell itself. */
export function wrapBash(
  text: string,
  wrapping: Wrapping,
  redirections = redirectionsOf(wrapping),
  before = wrapping.stdoutPath ? NO_NOTICES : '((1))',
): string {
  // `&& ((1))` keeps an ERR trap from hearing of a failure twice.
  const run = `${LAST_STATUS}; \\builtin eval -- ${quote(text)}${redirections} && { ((1)); } >&- 2>&-`;
  const body = isolate(run, wrapping, 'cd', BASH_HOOKS);
  // `set -v` would print the values. It prints what is read, and the second line is read whole before it runs.
  return (
    '{ __ptyrx_verbose=${-//[!v]}; \\builtin set +v; } &>/dev/null\n' +
    `{ \${__ptyrx_verbose:+\\builtin set -v}; \\builtin unset __ptyrx_verbose; ${before}; } &>/dev/null; ` +
    (body === run ? run : `${body} && { ((1)); } &>/dev/null`)
  );
}

export function wrapZsh(text: string, wrapping: Wrapping): string {
  return isolate(
    `${LAST_STATUS}; \\builtin eval -- ${quote(text)}${redirectionsOf(wrapping)}`,
    wrapping,
    'cd -q',
    ZSH_HOOKS,
  );
}

/** zsh's script puts off a text with a lone `&` until it is offered again unchanged, and ours names new pipes each time. */
function quote(text: string): string {
  return quotePosix(text).replaceAll('&', () => String.raw`'$'\x26'""'`);
}

function redirectionsOf(wrapping: Wrapping): string {
  const { stdinPath, copiesStdin } = wrapping;
  if (!stdinPath || !copiesStdin) return toFiles(wrapping, quote);
  const copier = `\\builtin eval ${quote(COPIER)} ${quote(quote(stdinPath))}`;
  return ` < <(${copier})${toFiles({ ...wrapping, stdinPath: undefined }, quote)}`;
}

/** A subshell leaves nothing to undo, however the command ends. */
function isolate(run: string, { cwd, env }: Wrapping, cd: string, hooks: string): string {
  if (cwd === undefined && env === undefined) return run;
  const steps = Object.entries(env ?? {}).map(([name, value]) =>
    // Through `eval`, since a read-only name is fatal in zsh. The redirection also hides the value from `set -x`.
    orRefuse(
      `eval ${quote(`\\builtin ${value === undefined ? `unset -v ${name}` : `export ${quote(`${name}=${value}`)}`}`)}`,
      cannotSet(name),
    ),
  );
  if (cwd !== undefined) steps.unshift(orRefuse(`${cd} ${quote(explicitPath(cwd))}`, cannotEnter(cwd)), hooks);
  return `( ${[`{ \\builtin ${EXIT_WHEN_STOPPED}; } &>/dev/null`, ...steps, run].join('; ')} )`;
}

function orRefuse(builtin: string, message: string): string {
  return `{ \\builtin ${builtin}; } &>/dev/null || { \\builtin printf '%s\\n' ${quote(message)} >&2; \\builtin exit 1; }`;
}
