# ptyrx's side of an interactive zsh. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

typeset -g __ptyrx_ticket=0 __ptyrx_status=0 __ptyrx_phase=starting __ptyrx_failure=
typeset -g __ptyrx_text= __ptyrx_bare_text= __ptyrx_bare_line= __ptyrx_was_nounset= __ptyrx_was_pipefail= __ptyrx_was_monitor=

__ptyrx_mark() {
  builtin printf '\033]633;%s;%s\007' "$1" "$__ptyrx_nonce" >"${__ptyrx_mark_tty:-/dev/tty}"
}

# Tells the host where we are, and waits until it lets us go on.
__ptyrx_pause() {
  builtin emulate -L zsh
  local __ptyrx_answer
  __ptyrx_mark "P;$1=$((++__ptyrx_ticket))"
  while builtin read -r __ptyrx_answer; do
    [[ $__ptyrx_answer == $__ptyrx_ticket ]] && return 0
  done <$__ptyrx_folder/go
  return 1
}

__ptyrx_remember() {
  __ptyrx_drop_errexit
  if [[ -p $__ptyrx_folder/exports ]]; then
    { builtin printf '\0'; __ptyrx_print_state; builtin printf '\0end\0'; } 1<>$__ptyrx_folder/exports 2>/dev/null
  fi
  builtin emulate -L zsh
  local __ptyrx_cwd=${PWD//\\/\\\\}
  __ptyrx_mark "P;Cwd=${${${${__ptyrx_cwd//;/\\x3b}//$'\e'/\\x1b}//$'\a'/\\x07}//$'\n'/\\x0a}"
}

__ptyrx_begin() {
  (( ${FUNCNEST:-9} < 0 || ${FUNCNEST:-9} > 8 )) || local FUNCNEST=20
  __ptyrx_end && :
  __ptyrx_unbracket_prompt
  __ptyrx_phase=waiting
  __ptyrx_pause Ready && __ptyrx_receive || builtin exit
  # A command is put off by failing, which drops the rest of the line. The host then offers it again.
  __ptyrx_fits_line "$1" || : ${__ptyrx_put_off?}
  [[ -o no_unset ]] && __ptyrx_was_nounset=1 || __ptyrx_was_nounset=
  [[ -o pipe_fail ]] && __ptyrx_was_pipefail=1 || __ptyrx_was_pipefail=
  __ptyrx_bare_text= __ptyrx_bare_line= __ptyrx_phase=running
  # Undoes all_export.
  builtin typeset -g +x __ptyrx_ticket __ptyrx_status __ptyrx_phase __ptyrx_failure __ptyrx_text __ptyrx_bare_text \
    __ptyrx_bare_line __ptyrx_was_nounset __ptyrx_was_pipefail __ptyrx_was_monitor
  __ptyrx_mark C
  return $__ptyrx_status
}

__ptyrx_receive() {
  builtin emulate -L zsh
  local __ptyrx_fd __ptyrx_chunk __ptyrx_all=
  builtin sysopen -r -u __ptyrx_fd $__ptyrx_folder/command || return
  while [[ $__ptyrx_chunk != *$'\0'* ]] && builtin sysread -i $__ptyrx_fd -s 65536 __ptyrx_chunk; do
    __ptyrx_all+=$__ptyrx_chunk
  done
  exec {__ptyrx_fd}<&-
  local -a __ptyrx_parts=("${(@0)__ptyrx_all}")
  __ptyrx_text=$__ptyrx_parts[1]
}

# eval and braces take job numbers, so that a job started inside them would be %3. So a command that may start one is
# put off once, and made part of the next line itself, if it can be written on one line that parses to the same thing.
__ptyrx_fits_line() {
  builtin emulate -L zsh
  if [[ $1 == bare && $__ptyrx_text == "$__ptyrx_bare_text" ]]; then return 0; fi
  __ptyrx_bare_text= __ptyrx_bare_line=
  [[ $1 == bare ]] && return 1
  [[ ${#__ptyrx_text} -lt 10000 && " $__ptyrx_text " == *[^\&\<\>\|]\&[^\&\>]* ]] || return 0
  # In a subshell, since text that does not parse, such as a heredoc's, is an error that nothing can catch.
  __ptyrx_bare_line=$(__ptyrx_join_lines) || __ptyrx_bare_line=
  [[ -n $__ptyrx_bare_line ]] || return 0
  __ptyrx_bare_text=$__ptyrx_text
  return 1
}

__ptyrx_join_lines() {
  local __ptyrx_line=${(j: :)${(Z+C+)__ptyrx_text}}
  functions[__ptyrx_original]=$__ptyrx_text$'\n: end'
  functions[__ptyrx_joined]="$__ptyrx_line; : end"
  [[ -n $functions[__ptyrx_original] && $functions[__ptyrx_original] == "$functions[__ptyrx_joined]" ]] &&
    builtin print -rn -- $__ptyrx_line
}

# A restricted shell can write no mark, and nothing lifts that. Its exit gives the status.
__ptyrx_leave_if_restricted() {
  local __ptyrx_code=$?
  [[ -o restricted ]] || return $__ptyrx_code
  zshexit_functions=()
  builtin exit $__ptyrx_code
}

# Safe to call again at any point, which the prompt hook does when SIGINT has cut it short.
__ptyrx_end() {
  local __ptyrx_code=$?
  [[ -n $__ptyrx_phase ]] || return $__ptyrx_code
  (( ${FUNCNEST:-9} < 0 || ${FUNCNEST:-9} > 8 )) || local FUNCNEST=20
  # An interrupted builtin leaves the status as it was.
  if (( ${TRY_BLOCK_INTERRUPT:-0} > 0 )); then __ptyrx_code=130; fi
  if [[ $__ptyrx_phase == running ]]; then __ptyrx_status=${__ptyrx_failure:-$__ptyrx_code} __ptyrx_phase=ending; fi
  [[ ${1-} != line ]] || __ptyrx_arguments=("${@:2}")
  __ptyrx_drop_errexit
  builtin setopt no_err_exit no_err_return zle no_prompt_sp no_prompt_cr no_check_jobs no_correct no_correct_all aliases
  if [[ $__ptyrx_phase == ending ]]; then __ptyrx_mark "D;$__ptyrx_status"; fi
  [[ -z $__ptyrx_was_monitor ]] || builtin setopt monitor
  __ptyrx_text= __ptyrx_failure= __ptyrx_was_monitor=
  if (( ${+HISTFILE} )); then builtin typeset -g +r HISTFILE; builtin unset HISTFILE; fi
  __ptyrx_install
  # With errexit on, a failure would end the shell. This runs just before that, and drops the command instead.
  if (( ! ${+functions[TRAPZERR]} )); then
    builtin trap '{ if __ptyrx_note_failure; then builtin setopt no_err_exit err_return; builtin kill -INT $$; fi; } 2>&-' ZERR
  fi
  __ptyrx_remember
  __ptyrx_pause Idle
  __ptyrx_bracket_prompt
  if [[ $__ptyrx_phase == waiting ]]; then __ptyrx_mark 'P;Screen=hide'; fi
  __ptyrx_phase=
  return $__ptyrx_status
}

# What came with `set -e`, as in `set -euo pipefail`, goes with it.
__ptyrx_drop_errexit() {
  [[ ( $__ptyrx_phase == running || $__ptyrx_phase == ending ) && ( -o err_exit || -n $__ptyrx_failure ) ]] || return 0
  [[ -n $__ptyrx_was_nounset ]] || builtin setopt unset
  [[ -n $__ptyrx_was_pipefail ]] || builtin setopt no_pipe_fail
}

# For a command without a terminal. zsh announces jobs whenever it has job control.
__ptyrx_stop_notices() {
  [[ -o monitor ]] || return 0
  __ptyrx_was_monitor=1
  builtin setopt no_monitor
}

__ptyrx_note_failure() {
  local __ptyrx_code=$?
  [[ -o err_exit && $ZSH_SUBSHELL == 0 ]] && __ptyrx_failure=$__ptyrx_code
}

__ptyrx_install() {
  builtin emulate -L zsh
  builtin typeset -ga +r precmd_functions zshexit_functions
  builtin zle -N zle-line-init __ptyrx_submit
  precmd_functions=(__ptyrx_prompt ${precmd_functions:#__ptyrx_*} __ptyrx_last_hook)
  zshexit_functions=(${zshexit_functions:#__ptyrx_remember} __ptyrx_remember)
  # `emulate sh` needs the semicolons, and the redirections hide what xtrace and DEBUG traps print.
  # The backslashes keep global aliases out.
  local __ptyrx_last='{ __ptyrx_leave_if_restricted && \:; } >&- 2>&-; { __ptyrx_end \line "$@"; } &>/dev/null;'
  if [[ -n $__ptyrx_bare_line ]]; then
    aliases[__ptyrx_run]="{ __ptyrx_begin \\bare && \\:; } &>/dev/null; $__ptyrx_bare_line; $__ptyrx_last"
  else
    aliases[__ptyrx_run]="{ { __ptyrx_begin \\eval && \\:; } &>/dev/null; \\builtin \\eval \\-- \"\$__ptyrx_text\"; } always { $__ptyrx_last }"
  fi
}

# The line editor calls this when it starts, so nothing is typed: a key would wake a background job that listens, and
# its read would stop it. The shell never rests at its prompt either, so TMOUT cannot end it.
__ptyrx_submit() {
  builtin emulate -L zsh
  [[ $CONTEXT == start ]] || return 0
  (( ${FUNCNEST:-9} < 0 || ${FUNCNEST:-9} > 8 )) || local FUNCNEST=20
  { __ptyrx_mark 'P;Screen=hide' } &>/dev/null
  BUFFER=' __ptyrx_run'
  builtin zle .accept-line
}

# Without a trap, zsh exits when a job is interrupted under errexit, and holds SIGINT back during a bare `wait`.
TRAPINT() {
  if [[ -o err_exit ]]; then __ptyrx_failure=130; fi
  builtin setopt no_err_exit
  return 130
}

# The host sends SIGURG before it interrupts a job, and zsh runs this once that job has ended. The user's own trap for
# SIGINT would let the command go on, so it is put aside meanwhile.
TRAPURG() {
  [[ $__ptyrx_phase == running ]] || return 0
  builtin setopt local_options local_traps
  functions[TRAPINT]=$__ptyrx_on_interrupt
  builtin kill -INT $$
  return 130
}
typeset -g __ptyrx_on_interrupt=$functions[TRAPINT]

__ptyrx_prompt() {
  { __ptyrx_end } &>/dev/null
  return 0
}

__ptyrx_last_hook() {
  { __ptyrx_bracket_prompt; __ptyrx_mark 'P;Writer=editor'; } &>/dev/null
  return 0
}

# Marks inside the prompt are written along with it, so that no output of a job's comes between them. Commands never
# see them. It is done again after the user's hooks, which may set another prompt.
__ptyrx_bracket_prompt() {
  builtin emulate -L zsh
  __ptyrx_unbracket_prompt
  [[ ${(t)PS1} == *readonly* ]] || PS1=$'%{\e]633;P;Writer=prompt;'$__ptyrx_nonce$'\a%}'$PS1$'%{\e]633;P;Writer=editor;'$__ptyrx_nonce$'\a%}'
}

__ptyrx_unbracket_prompt() {
  builtin emulate -L zsh
  [[ $PS1 != *$__ptyrx_nonce* ]] || PS1=${PS1//$'%{\e]633;P;Writer='(prompt|editor)\;$__ptyrx_nonce$'\a%}'}
}

# In the subshell of a command that has its own cwd: what a `cd` at the prompt would have run. That is the user's own
# `cd`, as version managers define it, which calls the hooks for a new folder, and then the hooks for a prompt.
__ptyrx_run_hooks() {
  builtin setopt local_options no_err_exit no_err_return no_xtrace no_ksh_arrays unset
  local __ptyrx_place=$PWD __ptyrx_hook
  __ptyrx_mark 'P;Writer=hooks'
  builtin cd -q -- "$OLDPWD" 2>/dev/null
  builtin eval 'cd "$__ptyrx_place"'
  builtin cd -q "$__ptyrx_place"
  for __ptyrx_hook in precmd "${precmd_functions[@]}"; do
    [[ $__ptyrx_hook == __ptyrx_* || -z ${functions[$__ptyrx_hook]} ]] || builtin eval '"$__ptyrx_hook"'
  done
  __ptyrx_mark 'P;Writer=others'
}

__ptyrx_mark 'P;Screen=clear'
# As macOS's own zshrc does, since the builtin hides /usr/bin/log.
builtin disable log 2>/dev/null
builtin unset __ptyrx_start __ptyrx_script
builtin zmodload -F zsh/system b:sysopen b:sysread
PS1='$ '
builtin setopt interactive_comments no_bang_hist

# In zsh's own order. Each file may move ZDOTDIR for the next. Debian and its kin keep the system's files in /etc/zsh.
if [[ -n $__ptyrx_rc$__ptyrx_login ]]; then
  [[ -d /etc/zsh ]] && __ptyrx_etc=/etc/zsh || __ptyrx_etc=/etc
  [[ -r ${ZDOTDIR:-$HOME}/.zshenv ]] && builtin source "${ZDOTDIR:-$HOME}/.zshenv"
  if [[ -n $__ptyrx_login ]]; then
    [[ -r $__ptyrx_etc/zprofile ]] && builtin source "$__ptyrx_etc/zprofile"
    # Some profiles read .zshrc themselves.
    [[ -z $__ptyrx_rc ]] || functions[TRAPDEBUG]='[[ ! ${funcfiletrace[1]%:*} -ef ${ZDOTDIR:-$HOME}/.zshrc ]] || __ptyrx_rc='
    [[ -r ${ZDOTDIR:-$HOME}/.zprofile ]] && builtin source "${ZDOTDIR:-$HOME}/.zprofile"
    [[ ${functions[TRAPDEBUG]-} != *__ptyrx_rc=* ]] || builtin unfunction TRAPDEBUG
  fi
  [[ -n $__ptyrx_rc && -r ${ZDOTDIR:-$HOME}/.zshrc ]] && builtin source "${ZDOTDIR:-$HOME}/.zshrc"
  if [[ -n $__ptyrx_login ]]; then
    [[ -r $__ptyrx_etc/zlogin ]] && builtin source "$__ptyrx_etc/zlogin"
    [[ -r ${ZDOTDIR:-$HOME}/.zlogin ]] && builtin source "${ZDOTDIR:-$HOME}/.zlogin"
  fi
fi

{
  __ptyrx_mark 'P;Rc=end'
  builtin eval "$__ptyrx_pagers" || builtin true
  if [[ -n $__ptyrx_exports ]]; then __ptyrx_load_state; fi
  builtin eval "$__ptyrx_last_steps" || builtin true
  if [[ -n $__ptyrx_exports ]]; then
    builtin set -- "${__ptyrx_arguments[@]}"
    builtin emulate "$__ptyrx_emulation"
    options=("${__ptyrx_options[@]}" zle on)
  fi
  builtin unset __ptyrx_exports __ptyrx_emulation __ptyrx_options
  __ptyrx_end
} 2>/dev/null
