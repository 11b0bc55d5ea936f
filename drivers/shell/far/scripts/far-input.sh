# How a far bash or sh takes a command's standard input, which comes before the command. far-input.ts has the exchange.

__ptyrx_pieces=0
__ptyrx_head=$(command -v head) && __ptyrx_cut=$(command -v cut) && __ptyrx_tr=$(command -v tr) &&
  __ptyrx_base64=$(command -v base64) || printf '\033]633;P;Decoder=missing;%s\007' "$__ptyrx_nonce"

# Takes the host's line `input=NUMBER,LENGTH`, and then that piece. A terminal is much faster when it gathers no lines.
__ptyrx_take_piece() {
  __ptyrx_line=${1##*=}
  __ptyrx_line=${__ptyrx_line%?}
  case $__ptyrx_line in *[!0-9,]*) return 0 ;; 1,*) __ptyrx_forget_input ;; esac
  __ptyrx_pieces=${__ptyrx_line%,*}
  "$__ptyrx_stty" -icanon min 1 time 0
  __ptyrx_mark 'P;Heard='
  command eval "__ptyrx_piece_$__ptyrx_pieces="'$({ "$__ptyrx_head" -c "${__ptyrx_line#*,}" >&3; } 3>&1 >/dev/null)'
  "$__ptyrx_stty" icanon
  __ptyrx_mark 'P;Heard='
}

__ptyrx_print_input() {
  {
    __ptyrx_number=0
    while command test "$((__ptyrx_number += 1))" -le "$__ptyrx_pieces"; do
      command eval 'command printf "%s\n" "$__ptyrx_piece_'"$__ptyrx_number"'" >&3' || command break
    done
  } 3>&1 >/dev/null | LC_ALL=C "$__ptyrx_cut" -c 15- | LC_ALL=C "$__ptyrx_tr" -d '}\n' | "$__ptyrx_base64" -d
}

__ptyrx_forget_input() {
  case $__ptyrx_pieces in 0) return 0 ;; esac
  while command test "$__ptyrx_pieces" -gt 0; do
    command unset "__ptyrx_piece_$__ptyrx_pieces"
    __ptyrx_pieces=$((__ptyrx_pieces - 1))
  done
}
