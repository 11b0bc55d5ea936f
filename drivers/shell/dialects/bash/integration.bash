# ptyrx's side of an interactive bash, 3.2 or later. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings, the functions of local.bash or far.bash, prompt.bash and state.bash.
#
# Any name but ours may be read-only, an alias or a function. So every variable starts with __ptyrx_, every builtin is
# called through `builtin`, and ((1)) stands for `:`. Options are tested with -o, since nocasematch confuses e with E.

__ptyrx_ticket=0 __ptyrx_status=0 __ptyrx_phase=starting
__ptyrx_tracing= __ptyrx_unwinding= __ptyrx_user_trap= __ptyrx_text= __ptyrx_options_before=
__ptyrx_undo= __ptyrx_suspended= __ptyrx_calm_options= __ptyrx_umask=
__ptyrx_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))

# One mark, or two in one write. Those of every command are printed in place, since a call costs as much again.
__ptyrx_mark() {
  builtin printf '\033]633;%s;%s\007' "$1" "$__ptyrx_nonce" ${2:+"$2"} ${2:+"$__ptyrx_nonce"} >"${__ptyrx_mark_tty:-/dev/tty}"
}

__ptyrx_report() {
  [[ $2 == *[\\\;[:cntrl:]]* ]] || { __ptyrx_mark "P;$1=$2" "${3-}"; builtin return; }
  __ptyrx_value=${2//\\/\\\\}
  __ptyrx_value=${__ptyrx_value//;/\\x3b}
  __ptyrx_value=${__ptyrx_value//$'\033'/\\x1b}
  __ptyrx_value=${__ptyrx_value//$'\007'/\\x07}
  __ptyrx_mark "P;$1=${__ptyrx_value//$'\n'/\\x0a}" "${3-}"
}

# Reads up to the delimiter $1 into __ptyrx_line, whatever IFS and TMOUT are, and whichever is read-only.
__ptyrx_read() {
  if builtin declare REPLY; then
    builtin read -r -d "$1" ${TMOUT:+"-t99999999"} && __ptyrx_line=$REPLY
  else
    builtin declare 'IFS='
    builtin read -r -d "$1" ${TMOUT:+"-t99999999"} __ptyrx_line
  fi
}

# Waits for a command. The shell idles here and not at its prompt, where TMOUT would end it.
__ptyrx_fetch() {
  # A command that removed our prompt hook and was then interrupted is still open.
  [[ ! $__ptyrx_phase ]] || __ptyrx_close "$__ptyrx_cut_status" &>/dev/null
  __ptyrx_phase=waiting
  builtin printf '\033]633;P;Ready=%s;%s\007' "$((++__ptyrx_ticket))" "$__ptyrx_nonce" >"${__ptyrx_mark_tty:-/dev/tty}"
  # The host takes a moment to answer, so these cost nothing here.
  [[ ! $__ptyrx_bracketed ]] || __ptyrx_unbracket_prompt
  __ptyrx_reopen
  __ptyrx_catch_errors
  ((__ptyrx_version >= 501)) || __ptyrx_lift_umask 2>/dev/null
  __ptyrx_await && __ptyrx_receive || builtin exit
  __ptyrx_line=

  if [[ $__ptyrx_tracing ]]; then
    __ptyrx_text=$'{ __ptyrx_trace && ((1)); } 2>/dev/null\n'$__ptyrx_text
  fi
  if [[ $__ptyrx_text == *ERR* && ! -o posix ]]; then
    # An ERR trap of the command's own would replace ours.
    function trap { builtin trap "$@" && { [[ ! ${FUNCNEST-} ]] || builtin declare 'FUNCNEST=0'; __ptyrx_adopt_trap; }; }
    builtin declare -ft trap
  fi
}

# O_NONBLOCK belongs to an open file, and so outlives the program that set it. Output that goes elsewhere stays there.
__ptyrx_reopen() {
  if [[ -t 1 && -t 2 ]]; then
    exec 1<>"$__ptyrx_tty" 2>&1
  elif [[ -t 1 ]]; then
    exec 1<>"$__ptyrx_tty"
  elif [[ -t 2 ]]; then
    exec 2<>"$__ptyrx_tty"
  fi
}

# Before 5.1 the runner's here-string is a temporary file, which a umask can make unreadable.
__ptyrx_lift_umask() {
  ((1)) <<<'' && builtin return
  __ptyrx_umask=$({ builtin umask >&3; } 3>&1 >/dev/null)
  builtin umask u+rw
}

__ptyrx_begin() {
  [[ ! $__ptyrx_umask ]] || { builtin umask "$__ptyrx_umask"; __ptyrx_umask=; }
  __ptyrx_options_before=:$SHELLOPTS:
  __ptyrx_phase=running __ptyrx_lost=
  [[ ! $__ptyrx_suspended ]] || builtin set "-$__ptyrx_suspended"
  builtin printf '\033]633;C;%s\007' "$__ptyrx_nonce" >"${__ptyrx_mark_tty:-/dev/tty}"
  builtin return "$__ptyrx_status"
}

# `bind` complains while the line editor is off. It is on for no longer, since an interrupt would then skip our hook.
function bind {
  builtin set -o emacs
  builtin bind "$@"
  builtin set -- "$?"
  builtin set +o emacs
  builtin return "$1"
}

__ptyrx_trace() {
  builtin set -x
  builtin return "$__ptyrx_status"
}

# Calls `$1 $2` with the last status, once it has undone what would keep our own functions from working.
# After those two may come `--` and the shell's positional parameters, which no function can see for itself.
__ptyrx_enter() {
  __ptyrx_last=$? __ptyrx_works=
  [[ $__ptyrx_phase || $1 != __ptyrx_close ]] || builtin return "$__ptyrx_last"
  builtin printf -v __ptyrx_works 1
  [[ $__ptyrx_works ]] || { unset -f builtin; enable builtin enable; }
  # A fork that gets SIGINT before it has dropped bash's handler comes to the prompt, and would run commands as well.
  [[ ${BASHPID:-$$} == "$$" ]] || builtin kill -KILL "$BASHPID"
  builtin enable declare eval exec exit export printf read return set source trap unset
  # A restricted shell can write no mark, and nothing lifts that, or a read-only FUNCNEST. Its exit gives the status.
  if [[ $- == *r* ]] || { [[ ${FUNCNEST-} ]] && ! builtin declare 'FUNCNEST=0' && ((FUNCNEST > 0 && FUNCNEST < 7)); }; then
    builtin trap - EXIT
    builtin exit "$__ptyrx_last" || builtin exit "$__ptyrx_last"
  fi
  (($# < 3)) || builtin printf -v __ptyrx_arguments ' %q' "${@:3}"
  "$1" "${2-}"
}

# Safe to call again at any point, which the prompt hook does when SIGINT has cut it short. $1 overrides the status.
__ptyrx_close() {
  [[ $__ptyrx_phase ]] || builtin return "$__ptyrx_last"
  if [[ $__ptyrx_phase == running ]]; then
    __ptyrx_status=${1:-$__ptyrx_last}
    [[ -o xtrace ]] && __ptyrx_tracing=1 || __ptyrx_tracing=
    [[ -o errexit || $__ptyrx_unwinding ]] && __ptyrx_relax
    __ptyrx_suspended=
    [[ $SHELLOPTS == "$__ptyrx_calm_options" ]] || __ptyrx_note_options
    __ptyrx_phase=ending
  fi
  # Each option that is set makes bash rebuild SHELLOPTS, so the usual case sets none.
  [[ $SHELLOPTS == "$__ptyrx_calm_options" ]] || __ptyrx_calm_down
  [[ ! ${__ptyrx_piping-} ]] || __ptyrx_close_pipe
  [[ $__ptyrx_phase == ending ]] && builtin printf '\033]633;D;%s;%s\007' "$__ptyrx_status" "$__ptyrx_nonce" >"${__ptyrx_mark_tty:-/dev/tty}"
  # After an unclosed `$(`, bash 5.2 writes outside its parser's stack, until a plain syntax error resets that.
  [[ $__ptyrx_text == *'('* ]] && builtin eval ')' && ((1))
  __ptyrx_unwinding= __ptyrx_text=
  [[ ! $__ptyrx_undo ]] || { builtin eval "$__ptyrx_undo"; __ptyrx_undo=; }
  builtin unset -f trap exec
  builtin printf -v HISTFILE /dev/null
  [[ ${PROMPT_COMMAND[*]-} == "$__ptyrx_hooks" ]] || __ptyrx_place_hooks
  builtin export -n PROMPT_COMMAND HISTFILE
  [[ $__ptyrx_suspended != *a* ]] || builtin export -n "${!__ptyrx_@}"
  __ptyrx_remember "P;Idle=$((++__ptyrx_ticket))"
  __ptyrx_bracket_prompt
  __ptyrx_phase=
  builtin return "$__ptyrx_status"
}

# The host sends SIGURG before it interrupts a job, and bash runs this once that job has ended. The user's own trap
# for SIGINT would let the command go on, so it is put aside until the command is closed.
__ptyrx_stop() {
  __ptyrx_is_warned || builtin return 0
  [[ $__ptyrx_phase == running && ${BASH_SOURCE[1]-} ]] || builtin return 0
  # A fork may get SIGINT and go on as a second shell, so there is none unless printing the trap to nowhere fails.
  __ptyrx_value=
  ((__ptyrx_version >= 400)) && builtin trap -p INT >&- ||
    __ptyrx_value=$({ builtin trap -p INT >&3; } 3>&1 >/dev/null)
  if [[ $__ptyrx_value && $__ptyrx_version == 4* ]]; then
    # With the trap put aside, bash 4 would die of the signal. So it returns from all that it is in, up to the prompt.
    builtin trap '{ [[ ! ${BASH_SOURCE-} ]] || \builtin return 130; \builtin trap - DEBUG; } 2>&-' DEBUG
  else
    [[ ! $__ptyrx_value ]] || { __ptyrx_undo+=$'\n'$__ptyrx_value; builtin trap - INT; }
    builtin kill -INT "$$"
  fi
}

__ptyrx_calm_down() {
  builtin set +aektvx +o history +o histexpand +o emacs +o vi
  __ptyrx_calm_options=$SHELLOPTS
}

# These options are on only while a command runs.
__ptyrx_note_options() {
  [[ -o allexport ]] && __ptyrx_suspended+=a
  [[ -o keyword ]] && __ptyrx_suspended+=k
  [[ -o verbose ]] && __ptyrx_suspended+=v
}

# What came with `set -e`, as in `set -euo pipefail`, goes with it.
__ptyrx_relax() {
  [[ $__ptyrx_options_before == *:nounset:* ]] || builtin set +u
  [[ $__ptyrx_options_before == *:pipefail:* ]] || builtin set +o pipefail
}

# The mark $1, if there is one, comes last.
__ptyrx_remember() {
  [[ $__ptyrx_phase != running ]] || __ptyrx_note_last_options
  __ptyrx_save_state
  __ptyrx_report Cwd "${PWD-}" "${1-}"
}

# With errexit on, a failure would end the shell. The ERR trap runs just before that: it switches errexit off, and
# returns from each function in turn, and at last from the `source` that the command runs in. It calls no function
# unless it must, since that might be one more than FUNCNEST allows.
__ptyrx_write_trap() {
  __ptyrx_trap='{ __ptyrx_error=$?; '"${__ptyrx_user_trap:+__ptyrx_fail_again && ((1));}"' } 2>&-
'"$__ptyrx_user_trap"'
if { [[ ( -o errexit || $__ptyrx_unwinding ) && $__ptyrx_phase == running && $BASH_SUBSHELL == 0 && ${BASHPID:-$$} == "$$" ]]; } 2>&-
then { __ptyrx_unwinding=1; \builtin set +e; '"$__ptyrx_set_status"' \builtin return "$__ptyrx_error"; } 2>&-; fi'
}

__ptyrx_catch_errors() {
  [[ -o errtrace ]] || builtin set -E
  builtin trap -- "$__ptyrx_trap" ERR
}

__ptyrx_fail_again() {
  builtin return "$__ptyrx_error"
}

__ptyrx_adopt_trap() {
  builtin eval "\\builtin set -- $({ builtin trap -p ERR >&3; } 3>&1 >/dev/null)"
  # In POSIX mode a trap that is not set is printed as a dash.
  [[ ${3-} != - ]] || builtin set --
  [[ ${3-} == *__ptyrx_* ]] || __ptyrx_user_trap=${3-}
  __ptyrx_write_trap
  __ptyrx_catch_errors
}

# The redirections hide what xtrace and DEBUG traps print. After the text they open nothing, since `set -r` forbids
# that: they close, or write to an input.
# `&& ((1))` keeps a status without counting as a failure, and `builtin eval`, unlike `eval`, leaves errexit working inside.
__ptyrx_runner='{ __ptyrx_begin && ((1)); } &>/dev/null; \builtin eval -- "$__ptyrx_text" 0<>"$__ptyrx_tty" && { ((1)); } >&- 2>&-; { __ptyrx_enter __ptyrx_close "" -- ${1+"$@"} && ((1)); } >&0 2>&0'

# Before 4.4, `return` in a trap gives the last command's status, whatever its argument.
__ptyrx_set_status= __ptyrx_cut_status= __ptyrx_on_exit='__ptyrx_enter __ptyrx_remember'
((__ptyrx_version >= 404)) || __ptyrx_set_status='__ptyrx_fail_again ||'

if ((__ptyrx_version < 400)); then
  # When SIGINT has killed a job, bash 3 drops the rest of the command only if it is in a loop.
  # Its last status is lost if a DEBUG trap fails, so the input that such a trap writes to is one that takes it.
  __ptyrx_runner="for __ptyrx_once in 1; do ${__ptyrx_runner/>&- 2>&-/>&0 2>&0}; done 0<>/dev/null"
  # It then comes to its prompt with status 1. Nothing else gets there while a command is open.
  __ptyrx_cut_status=130
  __ptyrx_hook=${__ptyrx_hook/__ptyrx_close/__ptyrx_close $__ptyrx_cut_status}
  # When errexit ends it for a failed expansion, any EXIT trap makes it exit with the previous command's status.
  __ptyrx_on_exit='__ptyrx_enter __ptyrx_leave "$BASH_COMMAND"'
  __ptyrx_leave() {
    __ptyrx_remember && ((1))
    [[ $__ptyrx_last == 0 && $__ptyrx_lost == *'set -e'* ]] || builtin return 0
    __ptyrx_value='^([^ ]*(builtin|command|=[^ ]*) )*[^ a-z_]?(exit|logout)[^ a-z_]?( |$)'
    [[ $1 =~ $__ptyrx_value ]] || builtin exit 1
  }
fi
__ptyrx_exit_trap="{ $__ptyrx_on_exit; __ptyrx_say_goodbye; } &>/dev/null"

[[ ! ${__ptyrx_clears-1} ]] || __ptyrx_mark 'P;Screen=clear'
builtin export -n PS1
PS1='$ '
builtin unset __ptyrx_start __ptyrx_script
builtin history -c
# Otherwise an rc file that switches history on would shorten its file to bash's default length.
HISTFILESIZE=

__ptyrx_settle_in() {
  __ptyrx_note_options
  builtin set +e
  builtin unset TMOUT
  builtin trap '{ __ptyrx_stop; } 2>/dev/null' URG
  [[ $({ builtin trap -p EXIT >&3; } 3>&1 >/dev/null) ]] || builtin trap "$__ptyrx_exit_trap" EXIT
  builtin unset -f exec
  __ptyrx_listen
}

# Most profiles read ~/.bashrc themselves. A DEBUG trap sees that, and is gone before that file's first command.
__ptyrx_rc_trap='[[ ! ${BASH_SOURCE-} -ef ~/.bashrc ]] || { __ptyrx_rc=; \builtin trap - DEBUG; \builtin set +T; }'

# One block, so that it is parsed before the rc file defines its aliases.
{
  [[ ! $__ptyrx_rc$__ptyrx_login ]] || __ptyrx_mark 'P;Rc=begin'
  if [[ $__ptyrx_login ]]; then
    if [[ -r /etc/profile ]]; then builtin source /etc/profile; fi
    if [[ $__ptyrx_rc && ! $(builtin trap -p DEBUG) ]]; then builtin set -T; builtin trap "$__ptyrx_rc_trap" DEBUG; fi
    if [[ -r ~/.bash_profile ]]; then builtin source ~/.bash_profile
    elif [[ -r ~/.bash_login ]]; then builtin source ~/.bash_login
    elif [[ -r ~/.profile ]]; then builtin source ~/.profile
    fi
    if [[ $(builtin trap -p DEBUG) == *__ptyrx_rc=* ]]; then builtin trap - DEBUG; builtin set +T; fi
  fi
  if [[ $__ptyrx_rc && -r ~/.bashrc ]]; then builtin source ~/.bashrc; fi
  {
    __ptyrx_enter __ptyrx_settle_in && ((1))
    __ptyrx_mark 'P;Rc=end'
    builtin eval "$__ptyrx_pagers"
    if [[ $__ptyrx_exports ]]; then
      __ptyrx_fresh=$(builtin declare -p "${__ptyrx_per_shell[@]}")
      builtin export -n PROMPT_COMMAND
      builtin eval "$__ptyrx_exports"
      builtin eval "$__ptyrx_fresh"
    fi
    builtin eval "$__ptyrx_last_steps"
    builtin unset __ptyrx_exports __ptyrx_fresh
    builtin set -E
    __ptyrx_enter __ptyrx_adopt_trap
    __ptyrx_enter __ptyrx_close
  } &>/dev/null
}
