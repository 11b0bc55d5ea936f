# The first of ours to run on a far side, in a plain sh that is not interactive. It sets the terminal up, chooses the
# shell, and starts the watcher. Then it becomes bash, or stays behind the shell. Before this come the __ptyrx_ settings,
# far-print.sh, far-jobs.sh, far-watcher.sh and far-supervisor.sh.

__ptyrx_report() {
  __ptyrx_print '\033]633;P;%s=%s;%s\007' "$1" "${2-}" "$__ptyrx_nonce"
}

__ptyrx_give_up() {
  printf '%s\n' "$1"
  exit 127
}

__ptyrx_stty=$(command -v stty) || __ptyrx_give_up 'ptyrx needs stty on the far side.'
[ -t 0 ] || __ptyrx_give_up 'ptyrx needs a terminal on the far side. Give ssh -tt, or docker and kubectl -it.'

if [ "$__ptyrx_file" ]; then
  command -v "$__ptyrx_file" >/dev/null || __ptyrx_give_up "The far side has no $__ptyrx_file. Install it, or leave the shell option out."
# Before 5.1, bash needs a place to write for a here-string. Under sshd, even `bash -c` would read ~/.bashrc.
elif BASH_ENV= bash --norc -c ': <<<x' 2>/dev/null; then
  __ptyrx_file=bash __ptyrx_kind=bash
else
  __ptyrx_file=sh __ptyrx_kind=sh
fi

# After `su`, or in a container, the terminal may not open under its own name.
__ptyrx_tty_name=$(tty) || __ptyrx_tty_name=/dev/tty
__ptyrx_tty=$__ptyrx_tty_name
{ [ -c "$__ptyrx_tty" ] && true <>"$__ptyrx_tty"; } 2>/dev/null || __ptyrx_tty=/dev/tty
# In gVisor it is the other way round.
__ptyrx_mark_tty=/dev/tty
{ true </dev/tty; } 2>/dev/null || __ptyrx_mark_tty=$__ptyrx_tty

__ptyrx_sizeless=
case $(stty size 2>/dev/null) in [1-9]*' '[1-9]*) ;; *) __ptyrx_sizeless=1 && stty $__ptyrx_size ;; esac
stty iutf8 2>/dev/null
# Otherwise a typed Ctrl+S would hold back all output, or on macOS Ctrl+O would discard it, and our marks with it.
stty -ixon
stty discard undef 2>/dev/null
__ptyrx_prompt_tty=$(stty -g)

__ptyrx_user=$(id -un 2>/dev/null) || __ptyrx_user=$(id -u)
__ptyrx_report Host "$__ptyrx_user@$(uname -n)"
__ptyrx_start_watcher
# The host answers with a line of tildes.
while read -r __ptyrx_line; do
  case $__ptyrx_line in '~~'*) break ;; esac
done
__ptyrx_report Tildes "${#__ptyrx_line}"

# The shell's first line. It takes over these settings, and reads its own script from the terminal.
__ptyrx_first_line=
for __ptyrx_name in stty tty tty_name mark_tty prompt_tty sizeless watcher; do
  eval "__ptyrx_first_line=\"\$__ptyrx_first_line __ptyrx_$__ptyrx_name='\$__ptyrx_$__ptyrx_name'\""
done
__ptyrx_first_line="$__ptyrx_first_line __ptyrx_script=\$($__ptyrx_reader <'$__ptyrx_mark_tty');"

__ptyrx_become_bash() {
  exec env PS1= HISTFILE=/dev/null PROMPT_COMMAND= "$__ptyrx_file" $__ptyrx_bash_arguments <<END
$__ptyrx_first_line $__ptyrx_bash_start
END
}

if [ "$__ptyrx_kind" = sh ] || [ "${__ptyrx_entered-}${__ptyrx_supervised-}" ]; then __ptyrx_supervise; fi
__ptyrx_report Shell bash
__ptyrx_become_bash
