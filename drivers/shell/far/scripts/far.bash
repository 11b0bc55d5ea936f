# How bash hears from a host that shares nothing with it but the terminal. far-lines.ts has the form of the lines.

__ptyrx_per_shell=(PWD SHLVL SSH_AUTH_SOCK SSH_CLIENT SSH_CONNECTION SSH_TTY)
exec <"$__ptyrx_tty"

# The prompt never reads the terminal, so neither unread input can run here, nor a line of ours in another shell.
__ptyrx_listen() {
  exec <<<"$__ptyrx_arms"
}

# Behind an entered shell, the supervisor ends the jobs. A stopped one makes bash refuse the first exit.
__ptyrx_hang_up() {
  [[ ! $__ptyrx_entered ]] || { builtin exit 0; builtin exit 0; } 2>/dev/null
  builtin declare 'IFS= '
  builtin unset -f read set kill trap return sleep
  __ptyrx_end_session "$$" "$__ptyrx_own_identity"
  builtin kill -KILL "$$"
  # The first process of a container is spared that.
  builtin exit 0 || builtin exit 0
}

__ptyrx_tell_watcher() {
  [[ $__ptyrx_watcher && -p /proc/$__ptyrx_watcher/fd/0 ]] || builtin return 0
  { builtin printf '%s\n' "$1" >&3; } 2>/dev/null 3>"/proc/$__ptyrx_watcher/fd/0"
}

# Go's runtime sends itself SIGURG all the time, and a carrier such as runc passes that on to its child.
__ptyrx_is_warned() {
  [[ $__ptyrx_entered || -e /proc/$__ptyrx_watcher/fd/6 ]]
}

# From the EXIT trap. The host then knows that no shell is left there to end.
__ptyrx_say_goodbye() {
  [[ ! $__ptyrx_watcher || $__ptyrx_entered ]] || builtin kill -KILL "$__ptyrx_watcher"
  __ptyrx_mark 'P;Leaving='
}

# All that comes before the host's word is input that a command left unread. Only a dead terminal fails for ever.
__ptyrx_await() {
  __ptyrx_failures=0 __ptyrx_line=
  while ((__ptyrx_failures < 1000)); do
    __ptyrx_read $'\n' || __ptyrx_failures=$((__ptyrx_failures + 1))
    case $__ptyrx_line in
      *"+go-${1-$__ptyrx_ticket}}") builtin return 0 ;;
      *+ping?) __ptyrx_mark 'P;Heard=' ;;
      *+open=*) __ptyrx_streams=$__ptyrx_line ;;
      *+input=*) __ptyrx_take_piece "$__ptyrx_line" ;;
      *+size=*) __ptyrx_note_size "$__ptyrx_line" ;;
      *"+end-$__ptyrx_nonce}") __ptyrx_hang_up ;;
    esac
  done <"$__ptyrx_mark_tty"
  builtin return 1
}

# Sets __ptyrx_input to the lines up to an empty one, still escaped.
__ptyrx_read_lines() {
  __ptyrx_input=('')
  while __ptyrx_read $'\n' || builtin return; [[ $__ptyrx_line ]]; do
    if [[ $__ptyrx_line == ' ${ptyrx+ping}' ]]
    then __ptyrx_mark 'P;Heard='
    else __ptyrx_input+=("${__ptyrx_line:14:${#__ptyrx_line}-15}")
    fi
  done <"$__ptyrx_mark_tty"
}

# A connection that drops half-way runs nothing.
__ptyrx_receive() {
  __ptyrx_text=
  __ptyrx_read_lines || builtin return
  ((${#__ptyrx_input[@]} == 1)) || builtin printf -v __ptyrx_text %b "${__ptyrx_input[@]}"
  __ptyrx_listen
  # Without variables, stty loads no locale.
  (exec -c "$__ptyrx_stty" "$__ptyrx_command_tty" <"$__ptyrx_mark_tty")
  __ptyrx_apply_size
  __ptyrx_open_streams &>/dev/null
  __ptyrx_tell_watcher "$__ptyrx_ticket $$"
  builtin return 0
}

# A fork that gets SIGINT before it has dropped bash's handler goes on as a second shell. So ours are all past that
# before the start mark, until which the host holds an interrupt back.
__ptyrx_open_streams() {
  [[ $__ptyrx_streams != *stdin* ]] || { __ptyrx_open_stdin; builtin wait "$!"; }
  [[ $__ptyrx_streams != *stderr* ]] || { __ptyrx_open_stderr; builtin wait "$!"; }
  [[ $__ptyrx_streams != *pipe* ]] || { __ptyrx_open_pipe; builtin wait "$!"; }
}

# This and the relays are forked twice, so that a bare `wait` does not wait for them.
__ptyrx_open_stdin() {
  __ptyrx_feeding=1
  exec 36< <(__ptyrx_print_input &)
}

__ptyrx_open_stderr() {
  __ptyrx_relaying=1
  exec 38> >(builtin trap '' INT QUIT TSTP; __ptyrx_relay <&0 &)
}

# Sends standard error as marks, each short enough for one write. What comes after the nonce is a background job's, for the terminal.
__ptyrx_relay() {
  builtin set +eux
  builtin declare 'LC_ALL=C' 'IFS=' 'TMOUT='
  while builtin read -r -d '' -n 180 __ptyrx_line && [[ $__ptyrx_line != "$__ptyrx_nonce" ]]; do
    builtin printf -v __ptyrx_line %q $'\n'"$__ptyrx_line"
    __ptyrx_report Stderr "$__ptyrx_line"
  done
  __ptyrx_report Relayed stderr
  exec "$__ptyrx_cat" >"$__ptyrx_mark_tty"
}

# The host answers when it has it all. The subshell takes the SIGPIPE if the relay has been killed.
__ptyrx_close_stderr() {
  __ptyrx_relaying=
  (builtin printf '\0%s\0' "$__ptyrx_nonce" >&38) && __ptyrx_await relayed
  exec 38>&-
}

# The output of a command without a terminal. The terminal then adds no carriage returns, so that each byte is its own.
__ptyrx_open_pipe() {
  __ptyrx_piping=1
  "$__ptyrx_stty" -onlcr <"$__ptyrx_mark_tty"
  exec 39> >(builtin trap '' INT QUIT TSTP; "$__ptyrx_cat" <&0 >"$__ptyrx_mark_tty" &)
}

# The connection closes when this process ends, whatever the relays still hold. So the program of an `exec` runs as a
# child, and the shell then exits in good order.
__ptyrx_outlast_exec() {
  function exec {
    [[ $BASH_SUBSHELL == 0 ]] || { builtin exec "$@"; builtin return; }
    (builtin exec "$@" 38>&- 39>&-) && ((1))
    builtin set -- "$?" "${1-}"
    # An interactive shell outlives an `exec` that finds no program.
    [[ $2 == -* ]] || builtin type -P -- "$2" >/dev/null || builtin return "$1"
    builtin trap "$__ptyrx_exit_trap" EXIT
    builtin exit "$1" || builtin exit "$1"
  }
}

# A mark follows the output through the pipe, which a daemon may keep open.
__ptyrx_close_pipe() {
  builtin unset -f exec
  __ptyrx_tell_watcher -
  "$__ptyrx_stty" "$__ptyrx_prompt_tty" -onlcr <"$__ptyrx_mark_tty"
  (builtin printf '\033]633;P;Relayed=output;%s\007' "$__ptyrx_nonce" >&39) && __ptyrx_await relayed
  __ptyrx_piping=
  exec 39>&-
}

__ptyrx_save_state() {
  [[ ! $__ptyrx_piping ]] || __ptyrx_close_pipe
  __ptyrx_tell_watcher -
  # After a stray signal at the pause, the command is offered again and still needs its input.
  [[ $__ptyrx_phase == waiting ]] || __ptyrx_forget_input
  # One fork serves both.
  __ptyrx_exports=$({ __ptyrx_print_state; exec -c "$__ptyrx_stty" "$__ptyrx_prompt_tty" <"$__ptyrx_mark_tty"; } 3>&1 >/dev/null)
  __ptyrx_functions=$(__ptyrx_print_functions 3>&1 >/dev/null)
  __ptyrx_input=('')
  [[ ! $__ptyrx_feeding ]] || { exec 36<&-; __ptyrx_feeding=; }
  [[ ! $__ptyrx_relaying ]] || __ptyrx_close_stderr
  # `test` compares bytes, whatever nocasematch says.
  if builtin test "=$__ptyrx_functions" = "${__ptyrx_sent_functions-}"; then
    builtin test "$__ptyrx_exports" != "$__ptyrx_sent_exports" || builtin return 0
    builtin set -- '#ptyrx-same-functions'
  else
    builtin set -- "$__ptyrx_functions"
  fi
  builtin set -- "$__ptyrx_exports"$'\n'"$1"
  # The host may or may not have it all when an interrupt cuts this short.
  __ptyrx_sent_functions=
  __ptyrx_report Exports begin
  while [[ $1 ]]; do
    __ptyrx_report_exports "${1:0:8000}"
    builtin set -- "${1:8000}"
  done
  __ptyrx_report Exports end
  __ptyrx_sent_exports=$__ptyrx_exports __ptyrx_sent_functions==$__ptyrx_functions
}

# Each mark must be one write, or a job's output could land inside it. Slicing a long text costs more, so this gets parts.
__ptyrx_report_exports() {
  while [[ $1 ]]; do
    __ptyrx_report Exports "+${1:0:200}"
    builtin set -- "${1:200}"
  done
}

# In a subshell. What changes with every command is left out, so that an unchanged state is seen to be so.
__ptyrx_print_variables() {
  builtin set -- "$__ptyrx_part" "$__ptyrx_stty" "$__ptyrx_prompt_tty" "$__ptyrx_mark_tty"
  builtin trap - ERR
  builtin unset -v "${!__ptyrx_@}" RANDOM SRANDOM SECONDS EPOCHSECONDS EPOCHREALTIME BASHPID LINENO HISTCMD
  __ptyrx_declare_all
  __ptyrx_part=$1 __ptyrx_stty=$2 __ptyrx_prompt_tty=$3 __ptyrx_mark_tty=$4
}
