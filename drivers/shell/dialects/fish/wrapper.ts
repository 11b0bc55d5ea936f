import { quoteFish as quote } from '../quoting.js';
import { COPIER, cannotEnter, cannotSet, explicitPath, type Wrapping } from '../wrapper.js';

/** fish has no subshell, so each change is undone. SIGINT and `exit` cut the line short, and the event follows both. */
const UNDO = `set -g __ptyrx_undo "builtin cd "(string escape -- $PWD)
function __ptyrx_undo_setup --on-event fish_postexec
    set -l __ptyrx_result $status
    set -l fish_trace
    test $__ptyrx_phase = running; and __ptyrx_mark 'P;Writer=hooks'
    for __ptyrx_step in $__ptyrx_undo
        eval $__ptyrx_step 2>/dev/null
    end
    set --erase --global __ptyrx_undo
    builtin functions --erase __ptyrx_undo_setup
    return $__ptyrx_result
end`;

export function wrapFish(text: string, { cwd, env, stdinPath, copiesStdin, stdoutPath, stderrPath }: Wrapping): string {
  const copier = stdinPath && copiesStdin ? `${COPIER} ${quote(stdinPath)} | ` : '';
  const redirections =
    (stdinPath && !copier ? ` <${quote(stdinPath)}` : '') +
    (stdoutPath ? ` >${quote(stdoutPath)}` : '') +
    (stderrPath ? ` 2>${quote(stderrPath)}` : stdoutPath ? ' 2>&1' : '');
  // As for any command, the last status is restored only if the text may read it.
  const status = `function __ptyrx_last_status; return ${text.includes('status') ? '$__ptyrx_status' : 0}; end`;
  const run = `${status}\n${copier}begin; __ptyrx_last_status; ${callIfReturning(text) ?? `eval ${quote(text)}`}; end${redirections}`;
  if (cwd === undefined && env === undefined) return run;
  const variables = Object.entries(env ?? {});
  const steps = variables.map(([name, value]) =>
    refuse(`begin; ${remember(name)}; ${quietly(change(name, value))}; end`, cannotSet(name)),
  );
  if (cwd !== undefined) steps.unshift(refuse(`__ptyrx_visit ${quote(explicitPath(cwd))}`, cannotEnter(cwd)));
  return [UNDO, 'if builtin false', ...steps, 'else', run, 'end', '__ptyrx_undo_setup'].join('\n');
}

/** A wrapped text has been seen to already. */
export function frameFish(text: string): string {
  return text.includes('__ptyrx_last_status') ? text : (callIfReturning(text) ?? text);
}

/** Only a text that may need a function gets one, since fish names it in every error message. */
function callIfReturning(text: string): string | undefined {
  return /\breturn\b/.test(text) ? `set -g __ptyrx_body ${quote(text)}; __ptyrx_call` : undefined;
}

function remember(name: string): string {
  return `if set --query --global ${name}
    set -l fish_trace
    set -l __ptyrx_flag --unexport
    set --query --global --export ${name}; and set __ptyrx_flag --export
    set -p __ptyrx_undo (string join ' ' -- set --global $__ptyrx_flag ${name} (string escape -- $${name}))
else
    set -p __ptyrx_undo 'set --erase --global ${name}'
end`;
}

function change(name: string, value: string | undefined): string {
  if (value !== undefined) return `set --global --export ${name} ${quote(value)}`;
  // A universal variable belongs to the user's other shells too, so it is only hidden.
  return `set --global --unexport ${name}; and begin; set --query --universal ${name}; or set --erase --global ${name}; end`;
}

/** `set` leaves the status as it was when it succeeds, hence the `true`. */
function quietly(step: string): string {
  return `begin; set -l fish_trace; builtin true; ${step}; end 2>/dev/null`;
}

function refuse(unless: string, message: string): string {
  return `else if not ${unless}\nbuiltin printf '%s\\n' ${quote(message)} >&2; builtin false`;
}
