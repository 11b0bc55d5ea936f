# How bash hears from a host that shares nothing with it but the terminal.

__ptyrx_per_shell=(PWD SHLVL SSH_AUTH_SOCK SSH_CLIENT SSH_CONNECTION SSH_TTY)
__ptyrx_sent_exports= __ptyrx_relaying= __ptyrx_piping=
builtin unset __ptyrx_script

if [[ ! ${LC_ALL-}${LC_CTYPE-}${LANG-} ]]; then
  if [[ $OSTYPE == darwin* ]]; then builtin export LANG=en_US.UTF-8; else builtin export LANG=C.UTF-8; fi 2>/dev/null
fi

# After `su`, or in a container, the terminal may not open under its own name.
__ptyrx_tty_name=$(tty)
{ __ptyrx_tty=$__ptyrx_tty_name && [[ -c $__ptyrx_tty ]] && builtin true <>"$__ptyrx_tty"; } 2>/dev/null || __ptyrx_tty=/dev/tty
# In gVisor it is the other way round.
{ builtin true </dev/tty; } 2>/dev/null && __ptyrx_mark_tty=/dev/tty || __ptyrx_mark_tty=$__ptyrx_tty

__ptyrx_identify "$$"
__ptyrx_own_identity=$__ptyrx_identity
builtin printf '\033]633;P;Identity=%s %s;%s\007' "$$" "$__ptyrx_identity" "$__ptyrx_nonce"

__ptyrx_stty=$(builtin type -P stty) || { builtin echo 'ptyrx needs stty on the far side.'; builtin exit 127; }
"$__ptyrx_stty" iutf8 2>/dev/null
# Otherwise a typed Ctrl+S would hold back all output, or on macOS Ctrl+O would discard it, and our marks with it.
"$__ptyrx_stty" -ixon
"$__ptyrx_stty" discard undef 2>/dev/null
__ptyrx_cat=$(builtin type -P cat)
__ptyrx_command_tty=$("$__ptyrx_stty" -g)
"$__ptyrx_stty" -echo
__ptyrx_prompt_tty=$("$__ptyrx_stty" -g)
"$__ptyrx_stty" "$__ptyrx_command_tty"

# The prompt never reads the terminal, so neither unread input can run here, nor a line of ours in another shell.
# Each SIGINT, and each hook that reads, can cost a line.
__ptyrx_listen() {
  exec <<<"$__ptyrx_arms"
}

# Behind an entered shell, entry.sh ends the jobs. A stopped one makes bash refuse the first exit.
__ptyrx_hang_up() {
  [[ ! ${__ptyrx_entered-} ]] || { builtin exit 0; builtin exit 0; } 2>/dev/null
  __ptyrx_end_session "$$" "$__ptyrx_own_identity"
  builtin kill -KILL "$$"
}

# All that comes before the host's word is input that a command left unread. Only a dead terminal fails for ever.
__ptyrx_await() {
  __ptyrx_failures=0 __ptyrx_line=
  while ((__ptyrx_failures < 1000)); do
    __ptyrx_read $'\n' || __ptyrx_failures=$((__ptyrx_failures + 1))
    [[ $__ptyrx_line == "ptyrx-go-${1-$__ptyrx_ticket}" ]] && builtin return 0
    [[ $__ptyrx_line == "ptyrx-go-end-$__ptyrx_nonce" ]] && __ptyrx_hang_up
  done <"$__ptyrx_mark_tty"
  builtin return 1
}

# The text and then the standard input, each as escaped lines and an empty one. A connection that drops half-way runs nothing.
__ptyrx_receive() {
  __ptyrx_value= __ptyrx_text=
  while __ptyrx_read $'\n' || builtin return; [[ $__ptyrx_line ]]; do __ptyrx_value+=${__ptyrx_line:1}; done <"$__ptyrx_mark_tty"
  [[ ! $__ptyrx_value ]] || builtin printf -v __ptyrx_text %b "$__ptyrx_value"
  __ptyrx_value= __ptyrx_input=('')
  while __ptyrx_read $'\n' || builtin return; [[ $__ptyrx_line ]]; do __ptyrx_input+=("${__ptyrx_line:1}"); done <"$__ptyrx_mark_tty"
  __ptyrx_listen
  "$__ptyrx_stty" "$__ptyrx_command_tty" <"$__ptyrx_mark_tty"
}

# This and the relay are forked twice, so that a bare `wait` does not wait for them.
__ptyrx_feed() {
  builtin set +x
  builtin printf %b "${__ptyrx_input[@]}" &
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

# A mark follows the output through the pipe, which a daemon may keep open.
__ptyrx_close_pipe() {
  "$__ptyrx_stty" "$__ptyrx_prompt_tty" -onlcr <"$__ptyrx_mark_tty"
  (builtin printf '\033]633;P;Relayed=output;%s\007' "$__ptyrx_nonce" >&39) && __ptyrx_await relayed
  __ptyrx_piping=
  exec 39>&-
}

__ptyrx_save_state() {
  [[ ! $__ptyrx_piping ]] || __ptyrx_close_pipe
  "$__ptyrx_stty" "$__ptyrx_prompt_tty" <"$__ptyrx_mark_tty"
  __ptyrx_input=('')
  [[ ! $__ptyrx_relaying ]] || __ptyrx_close_stderr
  # Not on standard output, where a DEBUG trap prints.
  __ptyrx_exports=$({ builtin export -p >&3; } 3>&1 >/dev/null)
  [[ $__ptyrx_exports == "$__ptyrx_sent_exports" ]] && builtin return
  __ptyrx_report Exports begin
  for ((__ptyrx_at = 0; __ptyrx_at < ${#__ptyrx_exports}; __ptyrx_at += 8000)); do
    __ptyrx_report Exports "+${__ptyrx_exports:__ptyrx_at:8000}"
  done
  __ptyrx_report Exports end
  __ptyrx_sent_exports=$__ptyrx_exports
}
