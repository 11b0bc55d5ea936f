import { earlierLosses, ignoredSignals, lose, restoreLimits, sectionsOf, statementsOf } from '../printed-state.js';
import { quotePosix as quote } from '../quoting.js';

/** The variables that bash keeps up itself, and ours. Both JavaScript and bash read this pattern. */
const OWN_VARIABLE =
  '^(__ptyrx_.*|_|BASH(OPTS|PID)?|BASH_(ALIASES|ARGC|ARGV0?|CMDS|COMMAND|LINENO|MONOSECONDS|SOURCE|SUBSHELL|VERSINFO|' +
  'VERSION|XTRACEFD)|COLUMNS|COMP_WORDBREAKS|DIRSTACK|EPOCH(REALTIME|SECONDS)|E?UID|FUNCNAME|GROUPS|HISTCMD|HISTFILE|' +
  'LINENO|LINES|PIPESTATUS|PPID|PROMPT_COMMAND|S?RANDOM|SECONDS|SHELLOPTS)$';
const OWN_FUNCTION = /^(__ptyrx_\w*|bind|exec|trap)$/;
/** These are ours to set, or are on only while a command runs. */
const OWN_OPTIONS =
  'allexport|emacs|errexit|errtrace|histexpand|history|keyword|monitor|noexec|onecmd|verbose|vi|xtrace';

/** It runs outside any function, where `declare` would be local. */
const CLEAR = String.raw`\builtin unalias -a
builtin set +abkuvxT +o posix
for __ptyrx_name in $(builtin compgen -A function -X '__ptyrx_*'); do
  [[ $__ptyrx_name == bind ]] || builtin unset -f -- "$__ptyrx_name"
done
__ptyrx_own=${quote(OWN_VARIABLE)} __ptyrx_soft=$(ulimit -Sa)$'\n' __ptyrx_hard=$(ulimit -Ha)$'\n'
__ptyrx_set_names=($(compgen -A setopt)) __ptyrx_shopt_names=($(compgen -A shopt))
shopt -u nocasematch; shopt -s extglob; dirs -c
for __ptyrx_name in $(compgen -v); do
  [[ $__ptyrx_name =~ $__ptyrx_own ]] || { unset -n "$__ptyrx_name"; unset -v "$__ptyrx_name"; }
done`;

/** Turns what `__ptyrx_print_state` has printed into a script. Each part is loaded alone, so that one failure costs no other. */
export function restoreBash(state: string): string {
  const [notes, settings, shopts, soft, hard, traps, aliases, variables, functions = ''] = sectionsOf(state);
  const [options, suspended, parameters, umask, , ...folders] = settings.trimEnd().split('\n');
  return [
    CLEAR,
    ...earlierLosses(notes),
    ...folders.reverse().map((folder) => `pushd -n -- ${quote(folder)}`),
    ...statementsOf(variables).flatMap(restoreVariable),
    ...functions.split(/^(?=(?:function )?\S+ \(\) \n\{ \n)/m).flatMap(restoreFunction),
    `__ptyrx_arguments=${quote(parameters)}`,
    ...[...ignoredSignals(traps), `umask ${umask}`, `set${parameters}`].map((statement) => `builtin ${statement}`),
    ...restoreLimits(soft, hard, 'builtin', 'exec -c "$BASH"'),
    // One block, so that it is parsed before the aliases and the options take effect.
    '{',
    ...statementsOf(aliases).map((alias) => `builtin alias -- ${alias.replace(/^alias (-- )?/, '')}`),
    restoreOptions('set', options.split(':')),
    restoreOptions('shopt', shopts.match(/^\w+/gm) ?? []),
    `__ptyrx_suspended=${suspended.replace(/[^akv]/g, '')} __ptyrx_tracing=${suspended.includes('x') ? 1 : ''}`,
    '}',
  ].join('\n');
}

function restoreVariable(statement: string): string[] {
  const [, flags, name] = /^declare -(\S+) (\w+)(?:=|$)/.exec(statement) ?? [];
  // POSIX mode comes with the options, since it refuses the names of some functions.
  if (!name || name.startsWith('__ptyrx_') || name === '_' || name === 'POSIXLY_CORRECT') return [];
  // We hide it while we print.
  if (name === 'FUNCNEST') return [lose(name)];
  const unlessSame = `[[ $(declare -p ${name}) == ${quote(statement)} ]] || ${lose(`the variable ${name}`)}`;
  // A hook may be what has ended the old shell, so only those of the rc files run in the new one.
  if (name === 'PROMPT_COMMAND') return ['__ptyrx_place_hooks', unlessSame];
  if (new RegExp(OWN_VARIABLE).test(name)) return flags.includes('x') ? [`export ${name}`] : [];
  // An rc file may have made it read-only again.
  return [`unset -v ${name} && eval ${quote(statement)} || ${unlessSame}`];
}

function restoreFunction(text: string): string[] {
  const name = /^(?:function )?(\S+) \(\)/.exec(text)?.[1];
  if (!name || OWN_FUNCTION.test(name)) return [];
  const definition = text.replace(/\ndeclare (-f\w+ \S+\n*)$/, '\nbuiltin declare $1');
  const isThere = `builtin declare -F -- ${quote(name)}`;
  return [`builtin eval -- ${quote(definition)} || ${isThere} || ${lose(`the function ${name}`)}`];
}

/** Only those that differ are set, since setting some of them changes others. */
function restoreOptions(kind: 'set' | 'shopt', wanted: readonly string[]): string {
  const shopt = `builtin shopt ${kind === 'set' ? '-o' : ''}`;
  return `for __ptyrx_name in "\${__ptyrx_${kind}_names[@]}"; do case $__ptyrx_name in
    ${OWN_OPTIONS}) ;;
    ${['-', ...wanted].join('|')}) ${shopt} -q "$__ptyrx_name" || ${shopt} -s "$__ptyrx_name" ;;
    *) ! ${shopt} -q "$__ptyrx_name" || ${shopt} -u "$__ptyrx_name" ;;
  esac; done`;
}
