# How plain sh hears from a host on the same machine: through named pipes in a private folder.

__ptyrx_per_shell='PWD SHLVL'
__ptyrx_od=$(command -v od)

# The lines for the prompt come through a pipe too. The host makes the pipes again when a command has removed them.
__ptyrx_listen() {
  [ /dev/fd/0 -ef "$__ptyrx_folder/prompt" ] || command exec <"$__ptyrx_folder/prompt"
}

__ptyrx_tell_supervisor() { :; }
__ptyrx_end_output() { :; }

# The end of an `&` job can interrupt a `read`, and ash then drops what it has of the line. A subshell has no jobs.
__ptyrx_await() {
  if [ "${!-}" ]; then set +o ignoreeof && __ptyrx_line=$(__ptyrx_await_ticket); else __ptyrx_await_ticket; fi
}

__ptyrx_await_ticket() {
  # The host sends a line for the prompt once it has made the pipes again.
  while [ ! -p "$__ptyrx_folder/go" ]; do command read -r __ptyrx_line || return 1; done
  while IFS= command read -r __ptyrx_line; do
    [ "$__ptyrx_line" != "$__ptyrx_ticket" ] || return 0
  done <"$__ptyrx_folder/go"
  return 1
}

# The text comes quoted, on one line.
__ptyrx_receive() {
  if [ "${!-}" ]; then __ptyrx_line=$(__ptyrx_read_text && command printf %s "$__ptyrx_line"); else __ptyrx_read_text; fi &&
    eval "__ptyrx_text=$__ptyrx_line" && __ptyrx_listen
}

__ptyrx_read_text() {
  IFS= command read -r __ptyrx_line <"$__ptyrx_folder/command"
}

# Opened both ways, or it would wait for ever for a host that has died.
__ptyrx_save_state() {
  # ash takes the end of a job at its prompt for the end of its input.
  [ ! "${!-}" ] || set -o ignoreeof
  [ -p "$__ptyrx_folder/exports" ] || return 0
  { command printf '\0'; __ptyrx_print_state; command printf '\0end\0'; } 1<>"$__ptyrx_folder/exports"
}
