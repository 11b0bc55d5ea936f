# How bash hears from a host that shares nothing with it but the terminal.

__ptyrx_per_shell=(PWD SHLVL SSH_AUTH_SOCK SSH_CLIENT SSH_CONNECTION SSH_TTY)
__ptyrx_sent_exports=
builtin unset __ptyrx_script

__ptyrx_stty=$(builtin type -P stty) || { builtin echo 'ptyrx needs stty on the far side.'; builtin exit 127; }
"$__ptyrx_stty" iutf8 2>/dev/null
__ptyrx_command_tty=$("$__ptyrx_stty" -g)
"$__ptyrx_stty" -echo
__ptyrx_prompt_tty=$("$__ptyrx_stty" -g)
"$__ptyrx_stty" "$__ptyrx_command_tty"

# All that comes before the host's word is input that a command left unread. Only a dead terminal fails for ever.
__ptyrx_await() {
  local line failures=0
  while ((failures < 1000)); do
    IFS= builtin read -r line || failures=$((failures + 1))
    [[ $line == "ptyrx-go-$__ptyrx_ticket" ]] && return 0
  done </dev/tty
  return 1
}

# Lines of escaped text, then an empty one. A connection that drops half-way runs nothing.
__ptyrx_receive() {
  local line escaped=
  while :; do
    IFS= builtin read -r line || return
    [[ $line ]] || break
    escaped+=$line
  done </dev/tty
  builtin printf -v __ptyrx_text %b "$escaped"
  [[ $escaped ]] || __ptyrx_text=
  "$__ptyrx_stty" "$__ptyrx_command_tty" </dev/tty
}

__ptyrx_save_state() {
  "$__ptyrx_stty" "$__ptyrx_prompt_tty" </dev/tty
  local exports at
  exports=$(builtin export -p)
  [[ $exports == "$__ptyrx_sent_exports" ]] && return
  __ptyrx_report Exports begin
  for ((at = 0; at < ${#exports}; at += 8000)); do __ptyrx_report Exports "+${exports:at:8000}"; done
  __ptyrx_report Exports end
  __ptyrx_sent_exports=$exports
  builtin export -n __ptyrx_sent_exports
}
