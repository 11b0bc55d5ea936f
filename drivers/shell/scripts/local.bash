# How bash hears from a host on the same machine: through files in a private folder.

__ptyrx_per_shell=(PWD SHLVL)

__ptyrx_await() {
  local ticket
  while IFS= builtin read -r ticket; do
    [[ $ticket == "$__ptyrx_ticket" ]] && return 0
  done <"$__ptyrx_folder/go"
  return 1
}

__ptyrx_receive() {
  IFS= builtin read -r -d '' __ptyrx_text <"$__ptyrx_folder/command"
}

# The file is overwritten up to a NUL and never truncated, which makes some file systems wait for the disk.
__ptyrx_save_state() {
  { builtin export -p; builtin printf '\0'; } 1<>"$__ptyrx_folder/exports"
}
