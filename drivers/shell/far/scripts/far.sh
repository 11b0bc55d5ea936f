# What every far shell does first, before the user's files can change how it reads this.

unset __ptyrx_script

# ssh passes on the host's locale, which may not be installed here. musl has no `locale`, and takes any name.
# One missing part, such as LC_TIME, makes programs drop all the others.
if [ "$(locale 2>&1 >/dev/null)" ]; then
  for __ptyrx_name in $(env | sed -n 's/^\(LC_[A-Z]*\)=.*/\1/p') LANG; do
    eval "__ptyrx_line=\${$__ptyrx_name-}"
    case $(env "LC_ALL=$__ptyrx_line" locale 2>&1 >/dev/null) in *LC_ALL*) unset "$__ptyrx_name" ;; esac
  done
fi 2>/dev/null
case ${LC_ALL:-${LC_CTYPE:-${LANG-}}} in
  '' | C | POSIX | C.UTF-8) ;;
  *) case $(locale charmap 2>/dev/null) in '' | UTF-8) ;; *) unset LC_ALL LC_CTYPE LANG ;; esac ;;
esac
if [ ! "${LC_ALL-}${LC_CTYPE-}${LANG-}" ]; then
  case ${OSTYPE-} in darwin*) export LANG=en_US.UTF-8 ;; *) export LANG=C.UTF-8 ;; esac 2>/dev/null
fi

__ptyrx_identify "$$"
__ptyrx_own_identity=$__ptyrx_identity
printf '\033]633;P;Identity=%s %s;%s\007' "$$" "$__ptyrx_identity" "$__ptyrx_nonce"

__ptyrx_sent_exports= __ptyrx_streams= __ptyrx_feeding= __ptyrx_relaying= __ptyrx_piping= __ptyrx_rows= __ptyrx_columns=
__ptyrx_cat=$(command -v cat)
"$__ptyrx_stty" echo <"$__ptyrx_mark_tty"
__ptyrx_command_tty=$("$__ptyrx_stty" -g <"$__ptyrx_mark_tty")

# Takes the host's line `size=ROWS,COLUMNS`. A terminal that had no size does not get the carrier's changes either.
__ptyrx_note_size() {
  __ptyrx_rows=${1#*=}
  __ptyrx_columns=${__ptyrx_rows#*,}
  __ptyrx_rows=${__ptyrx_rows%,*} __ptyrx_columns=${__ptyrx_columns%?}
}

__ptyrx_apply_size() {
  case $__ptyrx_sizeless in 1) "$__ptyrx_stty" rows "$__ptyrx_rows" cols "$__ptyrx_columns" <"$__ptyrx_mark_tty" ;; esac
}
