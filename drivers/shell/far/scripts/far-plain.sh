# How plain sh hears from a host that shares nothing with it but the terminal. far-lines.ts has the form of the lines.

__ptyrx_per_shell='PWD SHLVL SSH_AUTH_SOCK SSH_CLIENT SSH_CONNECTION SSH_TTY'
__ptyrx_od=$(command -v od) __ptyrx_holders=

__ptyrx_tell_supervisor() {
  command kill "-$1" "$__ptyrx_supervisor"
}

__ptyrx_tell_watcher() {
  [ "$__ptyrx_watcher" ] && [ -p "/proc/$__ptyrx_watcher/fd/0" ] && command printf '%s\n' "$1" >"/proc/$__ptyrx_watcher/fd/0"
}

# All that comes before the host's word is input that a command left unread. Only a dead terminal fails for ever.
__ptyrx_await() {
  __ptyrx_failures=0
  while [ "$__ptyrx_failures" -lt 1000 ]; do
    IFS= command read -r __ptyrx_line || __ptyrx_failures=$((__ptyrx_failures + 1))
    case $__ptyrx_line in
      *"+go-${1-$__ptyrx_ticket}}") return 0 ;;
      *+ping?) __ptyrx_mark 'P;Heard=' ;;
      *+open=*) __ptyrx_streams=$__ptyrx_line ;;
      *+input=*) __ptyrx_take_piece "$__ptyrx_line" ;;
      *+size=*) __ptyrx_note_size "$__ptyrx_line" ;;
      *"+end-$__ptyrx_nonce}") __ptyrx_exit ;;
    esac
  done <"$__ptyrx_mark_tty"
  return 1
}

# Prints the lines up to an empty one, and then a dot, which keeps the line feeds at the end.
__ptyrx_copy_lines() {
  while IFS= command read -r __ptyrx_line || return; [ "$__ptyrx_line" ]; do
    case $__ptyrx_line in
      *+ping?) __ptyrx_mark 'P;Heard=' ;;
      *) __ptyrx_line=${__ptyrx_line#*=} && command printf %b "${__ptyrx_line%?}" ;;
    esac
  done <"$__ptyrx_mark_tty"
  command printf .
}

# A connection that drops half-way runs nothing.
__ptyrx_receive() {
  __ptyrx_text=$(__ptyrx_copy_lines) || return
  __ptyrx_text=${__ptyrx_text%.}
  "$__ptyrx_stty" "$__ptyrx_command_tty" <"$__ptyrx_mark_tty"
  __ptyrx_apply_size
  __ptyrx_open_streams ||
    __ptyrx_text="\\command echo 'ptyrx: stdin, stderr and tty need bash on a far side without /proc, so the command was not run.'; ! :"
  __ptyrx_tell_watcher "$__ptyrx_ticket $$" || :
}

# This comes before the start mark, until which the host holds an interrupt back.
__ptyrx_open_streams() {
  for __ptyrx_stream in stdin stderr pipe; do
    case $__ptyrx_streams in *"$__ptyrx_stream"*) "__ptyrx_open_$__ptyrx_stream" || return ;; esac
  done
}

# sh has no other way to a pipe than a here-document, whose second end Linux lets us open. It becomes descriptor $1.
__ptyrx_make_pipe() {
  command eval "exec $1<<END
.
END
command read -r __ptyrx_line <&$1" && [ -p "/proc/self/fd/$1" ]
}

# This and the relays are forked twice, so that `jobs` and `wait` do not know them.
__ptyrx_open_stdin() {
  __ptyrx_make_pipe 6 || return
  __ptyrx_feeding=1
  (exec >/proc/self/fd/6 6<&- && { __ptyrx_print_input & })
}

__ptyrx_open_stderr() {
  __ptyrx_make_pipe 7 || return
  { __ptyrx_start_relay 7 __ptyrx_relay && exec 7>&9; } 9>/proc/self/fd/7
  __ptyrx_relaying=1
}

# Runs $2 on the pipe $1. Its parent holds the prompt's input open, so that after `exec PROGRAM` the supervisor waits
# until all is passed on. A shell that is still there at the command's end kills that parent.
__ptyrx_start_relay() {
  __ptyrx_holders="$__ptyrx_holders $(
    trap '' INT QUIT TSTP
    exec 5<&0 9<&"$1" 6<&- 7<&- 8<&-
    { exec <&9 9<&- >/dev/null && (exec 5<&- && "$2"); exit; } &
    command echo "$!"
  )"
}

# Sends standard error as marks. What comes after the nonce is a background job's, for the terminal.
__ptyrx_relay() {
  # After `exec`, no nonce comes, and no shell waits for the host's answer.
  [ "$({ __ptyrx_copy_to_nonce | __ptyrx_report_bytes Stderr; } 3>&1)" ] && __ptyrx_mark 'P;Relayed=stderr'
  __ptyrx_copy
}

__ptyrx_copy_to_nonce() {
  while IFS= command read -r __ptyrx_line; do
    case $__ptyrx_line in *"$__ptyrx_nonce") command echo found >&3 && break ;; esac
    command printf '%s\n' "$__ptyrx_line"
  done
  command printf %s "${__ptyrx_line%"$__ptyrx_nonce"}"
}

__ptyrx_copy() {
  exec "$__ptyrx_cat" >"$__ptyrx_mark_tty"
}

# The output of a command without a terminal. The terminal then adds no carriage returns, so that each byte is its own.
__ptyrx_open_pipe() {
  __ptyrx_make_pipe 8 || return
  "$__ptyrx_stty" -onlcr <"$__ptyrx_mark_tty"
  { __ptyrx_start_relay 8 __ptyrx_copy && exec 8>&9; } 9>/proc/self/fd/8
  __ptyrx_piping=1
}

# A mark follows the output through the pipe, which a daemon may keep open. The host answers when it has it all.
__ptyrx_end_output() {
  __ptyrx_tell_watcher -
  [ ! "$__ptyrx_holders" ] || eval "__ptyrx_holders=; \\command kill -KILL $__ptyrx_holders"
  [ "$__ptyrx_piping" ] || return 0
  "$__ptyrx_stty" "$__ptyrx_prompt_tty" -onlcr <"$__ptyrx_mark_tty"
  (command printf '\033]633;P;Relayed=output;%s\007' "$__ptyrx_nonce" >&8) && __ptyrx_await relayed
  __ptyrx_piping=
  exec 8>&-
}

# Sends its input as marks of the key $1, in hex, each short enough for one write.
__ptyrx_report_bytes() {
  "$__ptyrx_od" -An -v -tx1 | {
    __ptyrx_value=
    while IFS= command read -r __ptyrx_line; do
      __ptyrx_value=$__ptyrx_value$__ptyrx_line
      [ "${#__ptyrx_value}" -lt 800 ] || { __ptyrx_mark "P;$1=x$__ptyrx_value" && __ptyrx_value=; }
    done
    __ptyrx_mark "P;$1=x$__ptyrx_value"
  }
}

__ptyrx_save_state() {
  "$__ptyrx_stty" "$__ptyrx_prompt_tty" <"$__ptyrx_mark_tty"
  # After a stray signal at the pause, the command is offered again and still needs its input.
  [ "$__ptyrx_phase" = waiting ] || __ptyrx_forget_input
  [ ! "$__ptyrx_feeding" ] || exec 6<&-
  if [ "$__ptyrx_relaying" ]; then
    (command printf '%s\n' "$__ptyrx_nonce" >&7) && __ptyrx_await relayed
    exec 7>&-
  fi
  __ptyrx_feeding= __ptyrx_relaying=
  # What changes with every command is left out, so that an unchanged state is seen to be so.
  __ptyrx_exports=$(
    unset __ptyrx_exports __ptyrx_sent_exports __ptyrx_ticket __ptyrx_streams __ptyrx_stream __ptyrx_line __ptyrx_status RANDOM EPOCHSECONDS EPOCHREALTIME
    __ptyrx_print_state
  )
  [ "$__ptyrx_exports" != "$__ptyrx_sent_exports" ] || return 0
  __ptyrx_mark 'P;Exports=begin'
  command printf '%s\n' "$__ptyrx_exports" | __ptyrx_report_bytes Exports
  __ptyrx_mark 'P;Exports=end'
  __ptyrx_sent_exports=$__ptyrx_exports
}
