# Prints what a subshell would have as a script, and loads that script in a new zsh.

# The names that tell of this process or its terminal. Exit hooks stay too, or a job's end would run the shell's clean-up.
typeset -g __ptyrx_own_variables='(__ptyrx_*|ZSH_(ARGZERO|NAME|PATCHLEVEL|VERSION)|_|0|argv|pipestatus|signals|PWD|SHLVL|TTY|LINES|COLUMNS|RANDOM|SECONDS|ERRNO|(E|)[UG]ID|USERNAME|TRY_BLOCK_*|zshexit_functions)'
typeset -g __ptyrx_own_functions='(__ptyrx_*|TRAP[A-Z]*|zshexit)'
typeset -g __ptyrx_own_options='(interactive|shinstdin|stdin|singlecommand|onecmd|login|monitor|zle|rcs|privileged|restricted|errexit|errreturn|exec)'
typeset -ga __ptyrx_arguments
typeset -gH __ptyrx_bulk= __ptyrx_bulk_source=

__ptyrx_print_state() {
  local -A __ptyrx_options
  __ptyrx_options=("${(@kv)options[@]}")
  builtin printf '__ptyrx_emulation='
  builtin emulate
  builtin emulate -L zsh -o extended_glob
  local -a __ptyrx_names __ptyrx_hidden
  __ptyrx_names=(${(k)parameters[(R)^(undefined|*local*|*hideval*|*(readonly|hide)*special*)]})
  __ptyrx_hidden=(${${(k)parameters[(R)*hideval*~*(local|special)*]}:#__ptyrx_*})
  local __ptyrx_name __ptyrx_source="${(kv)functions} ${(kv)modules}"
  for __ptyrx_name in $__ptyrx_hidden; do __ptyrx_source+="$__ptyrx_name ${(Pkv)__ptyrx_name}"; done
  [[ $__ptyrx_source == "$__ptyrx_bulk_source" ]] || __ptyrx_bulk=$(__ptyrx_print_bulk) __ptyrx_bulk_source=$__ptyrx_source
  builtin print -r -- $__ptyrx_bulk
  builtin typeset -p -- ${__ptyrx_names:#$~__ptyrx_own_variables}
  # The user may have made a special name read-only. One that is so in the new shell too is the shell's own.
  for __ptyrx_name in ${${(M)${(k)parameters[(R)scalar*readonly*special]}:#[A-Z_]##}:#(ZSH_*|$~__ptyrx_own_variables)}; do
    builtin print -r -- "[[ \${(t)$__ptyrx_name} == *readonly* ]] || typeset -gr $__ptyrx_name=${(Pq)__ptyrx_name}"
  done
  builtin print -r -- '__ptyrx_options=(' "${(@kv)__ptyrx_options[(I)^$~__ptyrx_own_options]}" ')'
  builtin print -r -- '__ptyrx_arguments=(' "${(@q)__ptyrx_arguments}" '); dirstack=(' "${(@q)dirstack}" ')'
  builtin alias -L
  builtin alias -sL
  builtin hash -dL
  builtin functions -M
  if builtin zmodload -e zsh/zutil; then builtin zstyle -L; fi
  builtin printf 'umask '
  builtin umask
  builtin print "__ptyrx_set_limits -S '"; builtin ulimit -Sa
  builtin print "'; __ptyrx_set_limits -H '"; builtin ulimit -Ha
  builtin print "'"
}

# The large part, which seldom changes and takes much longer to quote than to compare.
__ptyrx_print_bulk() {
  builtin zmodload -LF
  # A listing leaves out hidden values, such as compinit's, unless it is by pattern.
  if (( $#__ptyrx_hidden )); then builtin typeset -p -- $__ptyrx_hidden; builtin typeset -m -- $__ptyrx_hidden; fi
  builtin print -r -- '__ptyrx_bodies=(' "${(@qqkv)functions[(I)^$~__ptyrx_own_functions]}" ')'
  local __ptyrx_findable="(${(j:|:)${(@b)fpath}})/[^/]#"
  builtin print -r -- '__ptyrx_files=(' "${(@qqkv)functions_source[(R)/*~$~__ptyrx_findable]}" ')'
}

# Each line of the listing is like `-t: cpu time (seconds)   50`.
__ptyrx_set_limits() {
  local __ptyrx_line
  for __ptyrx_line in ${(f)2}; do builtin ulimit $1 ${(s: :)${__ptyrx_line%%:*}} ${__ptyrx_line##* }; done
}

# It leaves the options and the arguments to its caller, since a function has its own.
__ptyrx_load_state() {
  builtin emulate -L zsh -o extended_glob -o no_aliases
  local -A __ptyrx_bodies __ptyrx_files
  local __ptyrx_name __ptyrx_body
  # What the user's files have made may have been removed since.
  for __ptyrx_name in ${${(k)parameters[(R)(scalar*export*|^(undefined|*special*))]}:#($~__ptyrx_own_variables|PATH)}; do
    builtin typeset -g +r -- $__ptyrx_name
    builtin unset -- $__ptyrx_name
  done
  builtin unalias -a
  builtin unalias -as
  # The script names builtins, for which the user's files may have defined functions.
  local -a __ptyrx_defined=(${(k)functions[(I)^$~__ptyrx_own_functions]})
  builtin disable -f -- $__ptyrx_defined >/dev/null
  builtin eval "$__ptyrx_exports"
  builtin enable -f -- $__ptyrx_defined >/dev/null
  for __ptyrx_name in $__ptyrx_defined; do
    (( ${+__ptyrx_bodies[$__ptyrx_name]} )) || builtin unfunction -- $__ptyrx_name
  done
  for __ptyrx_name __ptyrx_body in "${(@kv)__ptyrx_bodies}"; do
    # One that has not changed keeps what its text does not show, such as the emulation that it was defined in.
    [[ ${functions[$__ptyrx_name]-none} != "$__ptyrx_body" ]] || continue
    if [[ $__ptyrx_body == 'builtin autoload -X'* ]]; then builtin autoload -U -- ${__ptyrx_files[$__ptyrx_name]:-$__ptyrx_name}
    else functions[$__ptyrx_name]=$__ptyrx_body; fi
  done
}
