# Runs in the bash that the probe has put in the place of the user's shell. It starts the bash that takes our commands,
# and stays behind it to tidy up and to report its end, however that comes. Before this come far-jobs.sh,
# __ptyrx_token and __ptyrx_arguments.

builtin unset __ptyrx_script
__ptyrx_tty_before=$(stty -g)
stty -echo

# Sets __ptyrx_parent and __ptyrx_group for the process $1.
__ptyrx_find_family() {
  __ptyrx_read_stat "$1"
  builtin set -- ${__ptyrx_stat:-- $(ps -o ppid= -o pgid= -p "$1" 2>/dev/null)}
  __ptyrx_parent=${2-} __ptyrx_group=${3-}
}

# The terminal may be that of the outer shell, whose jobs go on. So do those that the user's shell had started.
__ptyrx_identify "$$"
__ptyrx_own_identity=$__ptyrx_identity __ptyrx_old_groups=' '
__ptyrx_list_members "${__ptyrx_identity%% *}" 2>/dev/null
for __ptyrx_pid in "$$" ${__ptyrx_members[@]+"${__ptyrx_members[@]}"}; do
  __ptyrx_find_family "$__ptyrx_pid"
  __ptyrx_old_groups+="$__ptyrx_group "
done

# Whether the process $1 neither is in one of those groups, nor descends from one but through this shell.
__ptyrx_is_new() {
  __ptyrx_parent=$1
  while [[ $__ptyrx_parent != "$$" ]]; do
    __ptyrx_find_family "$__ptyrx_parent"
    [[ ${__ptyrx_group:-0} != 0 ]] || builtin return 0
    [[ $__ptyrx_old_groups != *" $__ptyrx_group "* ]] || builtin return 1
  done
}

__ptyrx_leave() {
  # So that stty gets the terminal, which a bash that was killed has not given back.
  builtin set -m
  __ptyrx_end_session "$$" "$__ptyrx_own_identity" __ptyrx_is_new
  # What is unread was meant for the shell that has gone, and another must not run it.
  stty -icanon min 0 time 0 && cat >/dev/null
  stty "$__ptyrx_tty_before"
  builtin printf '\033]633;P;Left=%s;%s\007' "$1" "$__ptyrx_token"
}

builtin trap '__ptyrx_leave "$?"' EXIT
# At the prompt, since a child that dies of SIGINT drops the rest of this script.
PROMPT_COMMAND='builtin exit "$?"'
exec 2>/dev/null
# With job control, this shell would go on as soon as that one is stopped, which the host does to force its job.
builtin set +m
PS1="\\e]633;P;Step=inner;$__ptyrx_token\\a" PROMPT_COMMAND= "$BASH" $__ptyrx_arguments 2>&1 37<&-
