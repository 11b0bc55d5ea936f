# How plain sh hears from a host on the same machine: through named pipes in a private folder.

__ptyrx_per_shell='PWD SHLVL'
__ptyrx_od=$(command -v od)

# The lines for the prompt come through a pipe too. The host makes the pipes again when a command has removed them.
__ptyrx_listen() {
  [ /dev/fd/0 -ef "$__ptyrx_folder/prompt" ] || command exec <"$__ptyrx_folder/prompt"
}

__ptyrx_tell_supervisor() { :; }
__ptyrx_end_output() { :; }

__ptyrx_await() {
  # The host sends a line for the prompt once it has made the pipes again.
  while [ ! -p "$__ptyrx_folder/go" ]; do command read -r __ptyrx_line || return 1; done
  while IFS= command read -r __ptyrx_line; do
    [ "$__ptyrx_line" != "$__ptyrx_ticket" ] || return 0
  done <"$__ptyrx_folder/go"
  return 1
}

# The text comes quoted, on one line.
__ptyrx_receive() {
  IFS= command read -r __ptyrx_line <"$__ptyrx_folder/command" && eval "__ptyrx_text=$__ptyrx_line" && __ptyrx_listen
}

# Opened both ways, or it would wait for ever for a host that has died.
__ptyrx_save_state() {
  [ -p "$__ptyrx_folder/exports" ] || return 0
  { command printf '\0'; export -p; command printf '\0end\0'; } 1<>"$__ptyrx_folder/exports"
}
