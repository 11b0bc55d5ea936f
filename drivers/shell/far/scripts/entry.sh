# Runs in the sh that the probe has put in the place of the user's shell. It goes on to far-start.sh, and reports the
# end of that, however it comes. Before this come __ptyrx_token, __ptyrx_reader, __ptyrx_tty_before and far-print.sh.

__ptyrx_entered=1

# The host sends input only after one of these signs. They stop however the way to it is lost.
__ptyrx_show_life() {
  trap '' INT QUIT TSTP TTOU
  while kill -0 "$$" && __ptyrx_print '\033]633;P;Alive=;%s\007' "$__ptyrx_token"; do
    # Not every sleep takes a fraction.
    { sleep 0.2 || [ "$?" -gt 128 ] || sleep 1; } >/dev/null
  done
} 2>/dev/null

__ptyrx_report_leaving() {
  kill "$__ptyrx_life" 2>/dev/null
  # What is unread was meant for the shell that has gone, and another must not run it.
  stty -icanon min 0 time 0 && cat >/dev/null
  stty "$__ptyrx_tty_before"
  __ptyrx_print '\033]633;P;Left=%s;%s\007' "$1" "$__ptyrx_token"
}

__ptyrx_show_life &
__ptyrx_life=$!
trap '__ptyrx_report_leaving "$?"' EXIT
__ptyrx_print '\033]633;P;Step=inner;%s\007' "$__ptyrx_token"
eval "$(eval "$__ptyrx_reader")"
