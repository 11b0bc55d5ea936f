# How bash hears from a host on the same machine: through named pipes in a private folder.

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

__ptyrx_save_state() {
  [[ -p $__ptyrx_folder/exports ]] || return
  { builtin printf '\0'; builtin export -p; builtin printf '\0end\0'; } >>"$__ptyrx_folder/exports"
}
