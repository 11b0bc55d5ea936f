# ptyrx's side of an interactive bash, 3.2 or later. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings, and the functions of local.bash or remote.bash.

__ptyrx_ticket=0 __ptyrx_status=0 __ptyrx_phase=starting
__ptyrx_tracing= __ptyrx_unwinding= __ptyrx_user_trap= __ptyrx_text= __ptyrx_options_before=

__ptyrx_mark() {
  builtin printf '\033]633;%s;%s\007' "$1" "$__ptyrx_nonce" >/dev/tty
}

__ptyrx_report() {
  local value=${2//\\/\\\\}
  value=${value//;/\\x3b}
  value=${value//$'\033'/\\x1b}
  value=${value//$'\007'/\\x07}
  __ptyrx_mark "P;$1=${value//$'\n'/\\x0a}"
}

# Tells the host where we are, and waits until it lets us go on.
__ptyrx_pause() {
  __ptyrx_ticket=$((__ptyrx_ticket + 1))
  __ptyrx_mark "P;$1=$__ptyrx_ticket"
  __ptyrx_await
}

__ptyrx_begin() {
  # A command that removed our prompt hook and was then interrupted is still open.
  __ptyrx_end && :
  __ptyrx_phase=waiting
  __ptyrx_pause Ready && __ptyrx_receive || builtin exit
  builtin export -n __ptyrx_text

  if [[ $__ptyrx_tracing ]]; then
    __ptyrx_text=$'{ __ptyrx_trace && :; } 2>/dev/null\n'$__ptyrx_text
  fi
  if [[ $__ptyrx_text == *ERR* ]]; then
    # An ERR trap of the command's own would replace ours.
    function trap { builtin trap "$@" && __ptyrx_adopt_trap; }
    builtin declare -ft trap
  fi
  __ptyrx_catch_errors
  __ptyrx_options_before=:$SHELLOPTS:
  __ptyrx_phase=running
  __ptyrx_mark C
  return "$__ptyrx_status"
}

# `bind` complains while the line editor is off. It is on for no longer, since an interrupt would then skip our hook.
function bind {
  builtin set -o emacs
  builtin bind "$@"
  local status=$?
  builtin set +o emacs
  return "$status"
}

__ptyrx_trace() {
  builtin set -x
  return "$__ptyrx_status"
}

# What came with `set -e`, as in `set -euo pipefail`, goes with it.
__ptyrx_relax() {
  [[ $__ptyrx_options_before == *:nounset:* ]] || builtin set +u
  [[ $__ptyrx_options_before == *:pipefail:* ]] || builtin set +o pipefail
}

# Safe to call again at any point, which the prompt hook does when SIGINT has cut it short.
__ptyrx_end() {
  local status=$?
  [[ $__ptyrx_phase ]] || return "$status"
  if [[ $__ptyrx_phase == running ]]; then
    __ptyrx_status=$status
    [[ $- == *x* ]] && __ptyrx_tracing=1 || __ptyrx_tracing=
    [[ $- == *e* || $__ptyrx_unwinding ]] && __ptyrx_relax
    __ptyrx_phase=ending
  fi
  builtin set +ex +o history +o histexpand +o emacs +o vi
  [[ $__ptyrx_phase == ending ]] && __ptyrx_mark "D;$__ptyrx_status"
  __ptyrx_unwinding= __ptyrx_text=
  builtin unset -f trap
  builtin printf -v HISTFILE /dev/null
  if [[ ${PROMPT_COMMAND-} != "$__ptyrx_hook"* ]]; then
    local hooks=${PROMPT_COMMAND-}
    builtin printf -v PROMPT_COMMAND '%s%s' "$__ptyrx_hook" "${hooks//"$__ptyrx_hook"/}"
  fi
  builtin export -n PROMPT_COMMAND HISTFILE
  __ptyrx_remember
  __ptyrx_pause Idle
  __ptyrx_phase=
  return "$__ptyrx_status"
}

__ptyrx_remember() {
  __ptyrx_save_state
  __ptyrx_report Cwd "${PWD-}"
}

# With errexit on, a failure would end the shell. The ERR trap runs just before that: it switches errexit off, and
# returns from each function in turn, and at last from the `source` that the command runs in.
__ptyrx_catch_errors() {
  builtin set -E
  builtin trap -- '{ __ptyrx_note_error && :; } 2>/dev/null
'"$__ptyrx_user_trap"'
if { __ptyrx_must_unwind; } 2>/dev/null; then return "$__ptyrx_error"; fi' ERR
}

__ptyrx_note_error() {
  __ptyrx_error=$?
  return "$__ptyrx_error"
}

__ptyrx_must_unwind() {
  [[ $__ptyrx_phase == running && $BASH_SUBSHELL == 0 && ${BASHPID:-$$} == "$$" ]] || return
  [[ $- == *e* ]] && __ptyrx_unwinding=1
  builtin set +e
  [[ $__ptyrx_unwinding ]]
}

__ptyrx_adopt_trap() {
  builtin eval "builtin set -- $(builtin trap -p ERR)"
  [[ ${3-} == *__ptyrx_* ]] || __ptyrx_user_trap=${3-}
  __ptyrx_catch_errors
}

# The redirections hide what xtrace and DEBUG traps print. `&& :` keeps a status without counting as a failure, and
# `builtin eval`, unlike `eval`, leaves errexit working inside.
__ptyrx_hook=$'__ptyrx_end &>/dev/null && { :; } &>/dev/null\n'
__ptyrx_runner='__ptyrx_begin &>/dev/null && { :; } &>/dev/null; \builtin eval -- "$__ptyrx_text" 37<&- && { :; } &>/dev/null; { __ptyrx_end && :; } &>/dev/null'

__ptyrx_mark 'P;Screen=clear'
builtin export -n PS1
PS1='$ '
builtin unset __ptyrx_start __ptyrx_script
builtin history -c
# Otherwise an rc file that switches history on would shorten its file to bash's default length.
HISTFILESIZE=
if [[ $__ptyrx_rc && -r ~/.bashrc ]]; then builtin source ~/.bashrc; fi

{
  builtin set +e
  builtin unset TMOUT
  if [[ $__ptyrx_exports ]]; then
    __ptyrx_fresh=$(builtin declare -p "${__ptyrx_per_shell[@]}")
    builtin unset $(builtin compgen -e)
    builtin eval "$__ptyrx_exports"
    builtin eval "$__ptyrx_fresh"
  fi
  builtin unset __ptyrx_exports __ptyrx_fresh
  [[ $(builtin trap -p EXIT) ]] || builtin trap '{ __ptyrx_remember; } &>/dev/null' EXIT
  builtin set -E
  __ptyrx_adopt_trap
  __ptyrx_end
} &>/dev/null
