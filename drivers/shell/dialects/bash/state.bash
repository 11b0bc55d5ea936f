# Prints what a subshell would have, in the sections that restore.ts reads. The last is left for the functions.
# It all goes to descriptor 3, since a DEBUG trap prints on standard output.

__ptyrx_lost= __ptyrx_arguments=' --' __ptyrx_part="#ptyrx-$__ptyrx_nonce"

# For a shell that ends in the middle of a command.
__ptyrx_note_last_options() {
  [[ ! -o errexit ]] || { builtin set +e; __ptyrx_relax; __ptyrx_lost=$'#ptyrx-not-carried set -e\n'; }
  __ptyrx_suspended=${-//[!akv]} __ptyrx_tracing=${-//[!x]}
  builtin set +avx
}

__ptyrx_print_state() {
  builtin printf '%s\n' "$__ptyrx_part" "$__ptyrx_lost$__ptyrx_part" "$SHELLOPTS" "$__ptyrx_suspended${__ptyrx_tracing:+x}" "$__ptyrx_arguments" >&3
  # With functrace off, no DEBUG trap follows us in there, and one redirection serves for all.
  [[ ! -o functrace ]] || { builtin set +T; builtin set -- -T; }
  __ptyrx_print_sections >&3
  [[ ! ${1-} ]] || builtin set -T
}

__ptyrx_print_sections() {
  builtin umask
  builtin dirs -l -p
  builtin echo "$__ptyrx_part"
  builtin shopt -s
  builtin echo "$__ptyrx_part"
  builtin ulimit -Sa
  builtin echo "$__ptyrx_part"
  builtin ulimit -Ha
  builtin echo "$__ptyrx_part"
  builtin trap -p
  builtin echo "$__ptyrx_part"
  builtin alias -p
  builtin echo "$__ptyrx_part"
  __ptyrx_print_variables
  builtin echo "$__ptyrx_part"
}

# Our own would cost more than all the rest, so nothing is printed unless there are others.
__ptyrx_print_functions() {
  builtin shopt -q extglob || { builtin shopt -s extglob; builtin set -- -u; }
  builtin compgen -A function -X '@(__ptyrx_*|bind)' >/dev/null || (($? != 1)) && builtin declare -f >&3
  builtin shopt "${1:--s}" extglob
}

# bash 3 prints attributes only for variables that are named.
if ((BASH_VERSINFO[0] < 4)); then
  __ptyrx_declare_all() {
    builtin eval "\\builtin declare -p $({ builtin compgen -v -X '__ptyrx_*' -S ' \' >&4; } 4>&1 >/dev/null)"$'\n'
  }
else
  __ptyrx_declare_all() { builtin declare -p; }
fi
