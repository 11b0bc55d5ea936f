# Prints what a subshell would have, in the sections that restore.ts reads. sh has no way to print a function.

__ptyrx_lost= __ptyrx_arguments= __ptyrx_part="#ptyrx-$__ptyrx_nonce"

# The shell's positional parameters come after the first two. Each goes into a variable, which `set` knows how to quote.
__ptyrx_note_arguments() {
  shift 2
  __ptyrx_arguments=
  while [ "$#" != 0 ]; do
    eval "__ptyrx_argument_$#=\$1"
    __ptyrx_arguments="$__ptyrx_arguments \"\$__ptyrx_argument_$#\""
    shift
  done
}

__ptyrx_print_state() {
  command printf '%s\n' "$__ptyrx_part" "$__ptyrx_lost#ptyrx-not-carried functions" "$__ptyrx_part" "-$__ptyrx_options"
  command umask
  for __ptyrx_printer in 'set +o' '__ptyrx_print_limits -S' '__ptyrx_print_limits -H' trap 'command alias' set 'export -p' 'readonly -p'; do
    command printf '%s\n' "$__ptyrx_part"
    eval "$__ptyrx_printer"
  done
}

# Each sh has its own form for `ulimit -a`, and lacks some of these.
__ptyrx_print_limits() {
  for __ptyrx_flag in c d e f i l m n p q r s t u v w x; do
    command printf '(-%s) ' "$__ptyrx_flag"
    command ulimit "$1" "-$__ptyrx_flag" || command printf '\n'
  done 2>/dev/null
}

# The variable $1 is neither ours, nor one that the shell keeps up itself.
__ptyrx_is_users() {
  case " $__ptyrx_per_shell _ PPID OPTIND LINENO RANDOM SECONDS UID EUID SHELLOPTS POSIXLY_CORRECT " in *" $1 "*) return 1 ;; esac
  case $1 in '' | *[!A-Za-z0-9_]* | __ptyrx_* | BASH | BASH[OP]* | BASH_[ACLSV]* | EPOCH*[ES] | FUNCNAME | GROUPS | DIRSTACK | PIPESTATUS) return 1 ;; esac
}

# A word of some value may be taken for a name, which does no harm, since all are to go.
__ptyrx_clear_state() {
  command unalias -a
  set -f
  unset IFS
  for __ptyrx_name in $(set); do
    ! __ptyrx_is_users "${__ptyrx_name%%=*}" || command unset -v "${__ptyrx_name%%=*}"
  done
  __ptyrx_soft=$(__ptyrx_print_limits -S)$__ptyrx_newline __ptyrx_hard=$(__ptyrx_print_limits -H)$__ptyrx_newline
}
