# ptyrx's side of an interactive POSIX shell, such as dash or busybox's ash. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings, and the functions of local.sh or far-plain.sh, and state.sh.
#
# Any name but ours may be a function. Special builtins cannot be, and the others are called through `command`.

__ptyrx_ticket=0 __ptyrx_status=0 __ptyrx_phase=starting __ptyrx_options= __ptyrx_options_before= __ptyrx_text=
__ptyrx_had_pipefail= __ptyrx_controls=$(printf '\033\007\n.')

# The end of an `&` job interrupts a write to the terminal, and ash does not try it again.
__ptyrx_print() {
  for __ptyrx_try in 1 2 3 4; do
    { command printf "$@" >"$__ptyrx_mark_tty"; } 2>/dev/null && return
  done
}

__ptyrx_mark() {
  __ptyrx_print '\033]633;%s;%s\007' "$1" "$__ptyrx_nonce"
}

# The one line that the prompt reads. SIGINT drops the rest of it, and then the next line closes that command.
# `command eval`, unlike `eval`, survives a syntax error. `&& :` keeps a status without counting as a failure.
__ptyrx_line_at_prompt='{ __ptyrx_close ${1+"$@"} && :; } 2>/dev/null; __ptyrx_begin && :; \command eval "$__ptyrx_text" 0<>"$__ptyrx_tty"; { __ptyrx_close ${1+"$@"} && :; } 2>/dev/null'

# For a command that has removed the alias, and was then interrupted.
__ptyrx_run() {
  __ptyrx_close 2>/dev/null
}

__ptyrx_begin() {
  __ptyrx_phase=waiting __ptyrx_ticket=$((__ptyrx_ticket + 1))
  # The shell's own prompt is empty, or an interrupt would print it into the command's output.
  __ptyrx_print '\033]633;P;Writer=prompt;%s\007$ \033]633;P;Ready=%s;%s\007' \
    "$__ptyrx_nonce" "$__ptyrx_ticket" "$__ptyrx_nonce"
  # O_NONBLOCK belongs to an open file, and so outlives the program that set it.
  [ ! -t 1 ] || command exec 1<>"$__ptyrx_tty"
  [ ! -t 2 ] || command exec 2<>"$__ptyrx_tty"
  { __ptyrx_await && __ptyrx_receive; } 2>/dev/null || __ptyrx_exit
  # The space keeps the text from being taken for an option.
  __ptyrx_line= __ptyrx_text=" $__ptyrx_text" __ptyrx_options_before=$__ptyrx_options __ptyrx_phase=running __ptyrx_lost=
  case $__ptyrx_options in *x*) __ptyrx_text="{ __ptyrx_trace && :; } 2>/dev/null$__ptyrx_newline$__ptyrx_text" ;; esac
  case $__ptyrx_text in *pipefail*) __ptyrx_has_pipefail && __ptyrx_had_pipefail=yes || __ptyrx_had_pipefail=no ;; esac
  __ptyrx_mark C
  case $__ptyrx_options in *u*) set -u ;; esac
  case $__ptyrx_options in *v*) set -v ;; esac
  case $__ptyrx_options in *a*) set -a ;; esac
  return "$__ptyrx_status"
}

__ptyrx_trace() {
  set -x
  return "$__ptyrx_status"
}

__ptyrx_has_pipefail() {
  ! { ! :; } | :
}

# Safe to call again at any point, which the next line does when SIGINT has cut it short.
__ptyrx_close() {
  set -- "$?" "$-" ${1+"$@"}
  [ "$__ptyrx_phase" ] || return "$1"
  set +aeuvx
  unset -f command
  # On a dead terminal dash gives up its line at each fork, and so would come back here for ever.
  command : <"$__ptyrx_mark_tty" || __ptyrx_exit
  # If it is exported, programs get the last argument of our own commands, which may be a whole text.
  unset _
  case $__ptyrx_phase in
    running) __ptyrx_note_options "$2"; __ptyrx_note_arguments "$@" ;;
    starting) __ptyrx_note_options "${__ptyrx_carried_options-$2}" ;;
  esac
  if [ "$__ptyrx_phase" = running ]; then __ptyrx_status=$1 __ptyrx_phase=ending; fi
  __ptyrx_end_output
  [ "$__ptyrx_phase" != ending ] || __ptyrx_mark "D;$__ptyrx_status"
  __ptyrx_text= __ptyrx_had_pipefail=
  [ ! "${PS1-}" ] || command eval PS1=
  command alias "__ptyrx_run=$__ptyrx_line_at_prompt"
  __ptyrx_remember
  __ptyrx_ticket=$((__ptyrx_ticket + 1))
  __ptyrx_mark "P;Idle=$__ptyrx_ticket"
  __ptyrx_phase=
  return "$__ptyrx_status"
}

# What came with `set -e`, as in `set -euo pipefail`, goes with it.
__ptyrx_note_options() {
  __ptyrx_options=$1
  case $1 in *e*) ;; *) return ;; esac
  case $__ptyrx_options_before/$1 in *u*/*) ;; *u*) __ptyrx_options=${1%u*}${1#*u} ;; esac
  [ "$__ptyrx_had_pipefail" != no ] || command set +o pipefail
}

__ptyrx_remember() {
  __ptyrx_save_state
  case ${PWD-} in
    *[\\\;"${__ptyrx_controls%.}"]*) __ptyrx_mark "P;Cwd=$(__ptyrx_escape "$PWD")" ;;
    *) __ptyrx_mark "P;Cwd=${PWD-}" ;;
  esac
}

__ptyrx_escape() {
  unset IFS
  command printf '\\x%s' $(command printf %s "$1" | "$__ptyrx_od" -An -v -tx1)
}

# A stopped job makes the shell refuse the first.
__ptyrx_exit() {
  exit 0
  exit 0
} 2>/dev/null

# A failure under `set -e` ends even an interactive sh, and nothing can stop that. Any other end is meant.
__ptyrx_leave() {
  set -- "$?" "$-"
  set +aeuvx
  __ptyrx_end_output
  [ "$__ptyrx_phase" != running ] || __ptyrx_note_options "$2"
  case $2 in *e*) __ptyrx_lost="#ptyrx-not-carried set -e$__ptyrx_newline" ;; esac
  __ptyrx_remember
  case $1/$2 in 0/*) ;; *e*) return ;; esac
  __ptyrx_tell_supervisor USR2
}

# One function, so that it is parsed before the user's files define their aliases.
__ptyrx_settle_in() {
  PS1='$ '
  [ ! "$__ptyrx_rc$__ptyrx_login" ] || __ptyrx_mark 'P;Rc=begin'
  {
    if [ "$__ptyrx_login" ] && [ -r /etc/profile ]; then command . /etc/profile; fi
    if [ "$__ptyrx_login" ] && [ -r ~/.profile ]; then command . ~/.profile; fi
    if [ "$__ptyrx_rc" ] && [ -r "${ENV-}" ]; then command . "$ENV"; fi
  } <"$__ptyrx_tty"
  {
    set +e
    __ptyrx_mark 'P;Rc=end'
    command eval "$__ptyrx_pagers"
    command eval "$__ptyrx_exports"
    unset __ptyrx_exports
    command eval "$__ptyrx_last_steps"
    __ptyrx_tell_supervisor USR1
    __ptyrx_close
  } >/dev/null 2>&1
}

[ "${ENV-}" ] || { [ "${__ptyrx_env-}" ] && export ENV="$__ptyrx_env"; } || unset ENV
unset __ptyrx_env __ptyrx_start __ptyrx_script PS1 HISTFILE
__ptyrx_newline='
'
[ ! "${__ptyrx_clears-1}" ] || __ptyrx_mark 'P;Screen=clear'
trap '{ __ptyrx_leave; } 2>/dev/null' EXIT
# The host sends SIGURG before it interrupts a job. A trap of the user's for SIGINT would let the command go on.
trap '{ [ "$__ptyrx_phase" != running ] || { trap - INT; command kill -INT "$$"; }; } 2>/dev/null' URG
__ptyrx_settle_in
\eval "\\set -- $__ptyrx_arguments"
