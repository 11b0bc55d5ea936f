# Stays behind a far shell, to end its jobs once it has gone. Plain sh cannot survive a failure under `set -e`, so it is
# also started again here, and the connection is kept.

# Sets __ptyrx_parent and __ptyrx_group for the process $1.
__ptyrx_find_family() {
  __ptyrx_read_stat "$1"
  set -- ${__ptyrx_stat:-- $(ps -o ppid= -o pgid= -p "$1" 2>/dev/null)}
  __ptyrx_parent=${2-} __ptyrx_group=${3-}
}

# The terminal may be that of an outer shell, whose jobs go on. So do those that the user's shell had started.
__ptyrx_note_old_groups() {
  __ptyrx_identify "$$"
  __ptyrx_own_identity=$__ptyrx_identity __ptyrx_old_groups=' '
  __ptyrx_list_members "${__ptyrx_identity%% *}" 2>/dev/null
  for __ptyrx_pid in "$$" $__ptyrx_members; do
    __ptyrx_find_family "$__ptyrx_pid"
    __ptyrx_old_groups="$__ptyrx_old_groups$__ptyrx_group "
  done
}

# Whether the process $1 neither is in one of those groups, nor descends from one but through this shell, nor is detached.
__ptyrx_is_new() {
  __ptyrx_is_attached "$1" || return
  __ptyrx_parent=$1
  while [ "$__ptyrx_parent" != "$$" ]; do
    __ptyrx_find_family "$__ptyrx_parent"
    [ "${__ptyrx_group:-0}" != 0 ] || return 0
    case $__ptyrx_old_groups in *" $__ptyrx_group "*) return 1 ;; esac
  done
}

__ptyrx_tidy_up() {
  # Here bash 3.2, as sh, would give stty a group of its own but not the terminal.
  set +m
  [ ! "$__ptyrx_watcher" ] || kill -KILL "$__ptyrx_watcher"
  # A lost connection ends only what its hang-up does.
  [ ! -t 0 ] || __ptyrx_end_session "$$" "$__ptyrx_own_identity" __ptyrx_is_new
  __ptyrx_report Leaving "$1"
  [ ! "${__ptyrx_entered-}" ] || __ptyrx_report_leaving "$1"
} 2>/dev/null

# sh has no prompt hook, and SIGINT makes it drop what it has read ahead. So its prompt gets our line for ever, and never
# reads the terminal. Each line fills a whole buffer, since busybox's own programs would read what is left in that.
# A new sh writes them, because ours has printed to a terminal and now writes in smaller pieces. A read that came between
# two of those would put every later one out of step with the lines.
__ptyrx_feed_prompt() {
  exec "$__ptyrx_file" -c 'line=$1; while printf "%8191s\n" "$line"; do line=__ptyrx_run; done' sh "$__ptyrx_no_editing
$__ptyrx_first_line __ptyrx_supervisor=$$; __ptyrx_run() { exit 1; }; command eval \"\$__ptyrx_script\""
} 2>/dev/null

__ptyrx_run_shell() {
  if [ "$__ptyrx_kind" = bash ]; then
    (__ptyrx_become_bash) 2>&1
  else
    __ptyrx_feed_prompt | PS1= HISTFILE=/dev/null __ptyrx_env=${ENV-} ENV= "$__ptyrx_file" -i 2>&1
  fi
}

__ptyrx_supervise() {
  __ptyrx_note_old_groups
  # Where our group's leader is outside this pid namespace, sh complains as it exits, and loses its code.
  trap '__ptyrx_tidy_up "$?"; exec 2>/dev/null' EXIT
  # The shell sends the first once it is set up, and the second when it means to end.
  trap '__ptyrx_is_set_up=1' USR1
  trap '__ptyrx_means_to_end=1' USR2
  # With job control, we get the terminal back from a shell that was killed. The subshell has none, or we would go on as
  # soon as the shell is stopped, which the host does to force its job.
  set -m
  while :; do
    __ptyrx_is_set_up= __ptyrx_means_to_end=
    __ptyrx_report Shell "$__ptyrx_kind"
    (
      set +m
      exec 2>/dev/null
      __ptyrx_run_shell
      set -- "$?"
      # A hang-up has ended us first. Until we are reaped, only the terminal shows that.
      [ -t 0 ] && kill -0 "$$" || kill -KILL "$__ptyrx_watcher"
      exit "$1"
    )
    set -- "$?"
    [ "$__ptyrx_is_set_up" ] && [ ! "$__ptyrx_means_to_end" ] || exit "$1"
    stty "$__ptyrx_prompt_tty"
    __ptyrx_report Replaced
    __ptyrx_print '\033]633;D;%s;%s\007' "$1" "$__ptyrx_nonce"
    # What the next one prints as it starts is no output of the user's.
    __ptyrx_report Writer prompt
  done
}
