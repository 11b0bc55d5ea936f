# Runs in the sh that the probe has put in the place of the user's shell. It goes on to far-start.sh, and reports the
# end of that, however it comes. Before this come __ptyrx_token, __ptyrx_reader, __ptyrx_tty_before and far-print.sh.

__ptyrx_entered=1

__ptyrx_report_leaving() {
  # What is unread was meant for the shell that has gone, and another must not run it.
  stty -icanon min 0 time 0 && cat >/dev/null
  stty "$__ptyrx_tty_before"
  __ptyrx_print '\033]633;P;Left=%s;%s\007' "$1" "$__ptyrx_token"
}

trap '__ptyrx_report_leaving "$?"' EXIT
__ptyrx_print '\033]633;P;Step=inner;%s\007' "$__ptyrx_token"
eval "$(eval "$__ptyrx_reader")"
