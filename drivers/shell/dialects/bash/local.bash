# How bash hears from a host on the same machine: through named pipes in a private folder.

__ptyrx_per_shell=(PWD SHLVL)

# The lines for the prompt come through a pipe too. Typing them would wake a background job that listens on the
# terminal, and its read would stop it. The host makes the pipes again when a command has removed them.
__ptyrx_listen() {
  [[ /dev/fd/0 -ef $__ptyrx_folder/prompt ]] || exec <"$__ptyrx_folder/prompt"
}

__ptyrx_await() {
  # The host sends a line for the prompt once it has made the pipes again.
  while [[ ! -p $__ptyrx_folder/go ]]; do __ptyrx_read $'\n' || builtin return 1; done
  # In POSIX mode a trapped signal ends a read.
  while __ptyrx_read $'\n' || { (($? > 128)) && __ptyrx_line=; }; do
    [[ $__ptyrx_line == "$__ptyrx_ticket" ]] && builtin return 0
  done <"$__ptyrx_folder/go"
  builtin return 1
}

__ptyrx_receive() {
  __ptyrx_read_text <"$__ptyrx_folder/command" && __ptyrx_text=$__ptyrx_line && __ptyrx_listen
}

# Its length in bytes comes first. Without that, bash must take one byte at a time from a pipe.
__ptyrx_read_text() {
  __ptyrx_read $'\n' || builtin return
  if ((__ptyrx_line > 1000 && BASH_VERSINFO[0] >= 5)) && builtin declare 'LC_ALL=C'; then
    builtin read -r -N "$__ptyrx_line" ${TMOUT:+"-t99999999"} __ptyrx_line
  else
    __ptyrx_read ''
  fi
}

# Opened both ways, or it would wait for ever for a host that has died.
__ptyrx_save_state() {
  [[ -p $__ptyrx_folder/exports ]] || builtin return
  {
    builtin printf '\0' >&3
    __ptyrx_print_state
    __ptyrx_print_functions
    builtin printf '\0end\0' >&3
  } 3<>"$__ptyrx_folder/exports"
}

__ptyrx_print_variables() { __ptyrx_declare_all; }
__ptyrx_is_warned() { ((1)); }
__ptyrx_say_goodbye() { ((1)); }
