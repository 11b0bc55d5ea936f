# ptyrx's side of an interactive zsh. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

typeset -g __ptyrx_ticket=0 __ptyrx_status=0 __ptyrx_phase=starting __ptyrx_failure=
typeset -g __ptyrx_text= __ptyrx_bare_text= __ptyrx_bare_line= __ptyrx_was_nounset= __ptyrx_was_pipefail=

__ptyrx_mark() {
  builtin printf '\033]633;%s;%s\007' "$1" "$__ptyrx_nonce" >/dev/tty
}

# Tells the host where we are, and waits until it lets us go on.
__ptyrx_pause() {
  builtin emulate -L zsh
  local ticket
  __ptyrx_mark "P;$1=$((++__ptyrx_ticket))"
  while builtin read -r ticket; do
    [[ $ticket == $__ptyrx_ticket ]] && return 0
  done <$__ptyrx_folder/go
  return 1
}

__ptyrx_remember() {
  builtin emulate -L zsh
  if [[ -p $__ptyrx_folder/exports ]]; then
    { builtin printf '\0'; builtin export -p; builtin printf '\0end\0' } 1<>$__ptyrx_folder/exports
  fi
  local cwd=${PWD//\\/\\\\}
  __ptyrx_mark "P;Cwd=${${${${cwd//;/\\x3b}//$'\e'/\\x1b}//$'\a'/\\x07}//$'\n'/\\x0a}"
}

__ptyrx_begin() {
  __ptyrx_end && :
  __ptyrx_phase=waiting
  __ptyrx_pause Ready && __ptyrx_receive || builtin exit
  # A command is put off by failing, which drops the rest of the line. The host then offers it again.
  __ptyrx_fits_line "$1" || : ${__ptyrx_put_off?}
  [[ -o no_unset ]] && __ptyrx_was_nounset=1 || __ptyrx_was_nounset=
  [[ -o pipe_fail ]] && __ptyrx_was_pipefail=1 || __ptyrx_was_pipefail=
  __ptyrx_bare_text= __ptyrx_bare_line= __ptyrx_phase=running
  __ptyrx_mark C
  return $__ptyrx_status
}

__ptyrx_receive() {
  builtin emulate -L zsh
  local fd chunk text=
  builtin sysopen -r -u fd $__ptyrx_folder/command || return
  while [[ $chunk != *$'\0'* ]] && builtin sysread -i $fd -s 65536 chunk; do text+=$chunk; done
  exec {fd}<&-
  local -a parts=("${(@0)text}")
  __ptyrx_text=$parts[1]
  builtin typeset -g +x __ptyrx_text
}

# eval and braces take job numbers, so that a job started inside them would be %3. So a command that may start one is
# put off once, and made part of the next line itself, if it can be written on one line that parses to the same thing.
__ptyrx_fits_line() {
  builtin emulate -L zsh
  if [[ $1 == bare && $__ptyrx_text == "$__ptyrx_bare_text" ]]; then return 0; fi
  __ptyrx_bare_text= __ptyrx_bare_line=
  [[ $1 == bare ]] && return 1
  [[ ${#__ptyrx_text} -lt 10000 && " $__ptyrx_text " == *[^\&\<\>\|]\&[^\&\>]* ]] || return 0
  local line=${(j: :)${(Z+C+)__ptyrx_text}} original joined
  builtin unfunction __ptyrx_parsed
  { functions[__ptyrx_parsed]=$__ptyrx_text$'\n: end' } always { TRY_BLOCK_ERROR=0 }
  original=$functions[__ptyrx_parsed]
  { functions[__ptyrx_parsed]="$line; : end" } always { TRY_BLOCK_ERROR=0 }
  joined=$functions[__ptyrx_parsed]
  [[ -n $original && $original == "$joined" ]] || return 0
  __ptyrx_bare_text=$__ptyrx_text __ptyrx_bare_line=$line
  return 1
}

# Safe to call again at any point, which the prompt hook does when SIGINT has cut it short.
__ptyrx_end() {
  local code=$?
  [[ -n $__ptyrx_phase ]] || return $code
  # An interrupted builtin leaves the status as it was.
  if (( ${TRY_BLOCK_INTERRUPT:-0} > 0 )); then code=130; fi
  if [[ $__ptyrx_phase == running ]]; then __ptyrx_status=${__ptyrx_failure:-$code} __ptyrx_phase=ending; fi
  # What came with `set -e`, as in `set -euo pipefail`, goes with it.
  if [[ $__ptyrx_phase == ending && ( -o err_exit || -n $__ptyrx_failure ) ]]; then
    [[ -n $__ptyrx_was_nounset ]] || builtin setopt unset
    [[ -n $__ptyrx_was_pipefail ]] || builtin setopt no_pipe_fail
  fi
  builtin setopt no_err_exit no_err_return no_zle no_prompt_sp no_prompt_cr no_check_jobs no_correct no_correct_all aliases
  if [[ $__ptyrx_phase == ending ]]; then __ptyrx_mark "D;$__ptyrx_status"; fi
  __ptyrx_text= __ptyrx_failure=
  builtin unset HISTFILE TMOUT
  __ptyrx_install
  # With errexit on, a failure would end the shell. This runs just before that, and drops the command instead.
  if (( ! ${+functions[TRAPZERR]} )); then
    builtin trap '{ if __ptyrx_note_failure; then builtin setopt no_err_exit err_return; builtin kill -INT $$; fi; } 2>/dev/null' ZERR
  fi
  __ptyrx_remember
  __ptyrx_pause Idle
  if [[ $__ptyrx_phase == waiting ]]; then __ptyrx_mark 'P;Screen=hide'; fi
  __ptyrx_phase=
  return $__ptyrx_status
}

__ptyrx_note_failure() {
  local code=$?
  [[ -o err_exit && $ZSH_SUBSHELL == 0 ]] && __ptyrx_failure=$code
}

__ptyrx_install() {
  builtin emulate -L zsh
  precmd_functions=(__ptyrx_prompt ${precmd_functions:#__ptyrx_prompt})
  zshexit_functions=(${zshexit_functions:#__ptyrx_remember} __ptyrx_remember)
  # `emulate sh` needs the semicolons, and the redirections hide what xtrace and DEBUG traps print.
  local end='{ __ptyrx_end; } &>/dev/null;'
  if [[ -n $__ptyrx_bare_line ]]; then
    aliases[__ptyrx_run]="{ __ptyrx_begin bare && :; } &>/dev/null; $__ptyrx_bare_line; $end"
  else
    aliases[__ptyrx_run]="{ { __ptyrx_begin eval && :; } &>/dev/null; \\builtin eval -- \"\$__ptyrx_text\"; } always { $end }"
  fi
}

# Without a trap, zsh exits when a job is interrupted under errexit, and holds SIGINT back during a bare `wait`.
TRAPINT() {
  if [[ -o err_exit ]]; then __ptyrx_failure=130; fi
  builtin setopt no_err_exit
  return 130
}

__ptyrx_prompt() {
  { __ptyrx_end } &>/dev/null
  return 0
}

__ptyrx_mark 'P;Screen=clear'
builtin unset __ptyrx_start __ptyrx_script
builtin zmodload -F zsh/system b:sysopen b:sysread
PS1='$ '
builtin setopt interactive_comments no_bang_hist

# Defined before the user's files can change how zsh parses.
__ptyrx_restore_exports() {
  builtin emulate -L zsh
  builtin unset -- ${${(k)parameters[(R)scalar*export*]}:#(PWD|SHLVL|_|PATH)}
  builtin eval "$__ptyrx_exports"$'\n'"PWD=${(q)PWD} SHLVL=$SHLVL"
}

if [[ -n $__ptyrx_rc ]]; then
  [[ -r ${ZDOTDIR:-$HOME}/.zshenv ]] && builtin source "${ZDOTDIR:-$HOME}/.zshenv"
  [[ -r ${ZDOTDIR:-$HOME}/.zshrc ]] && builtin source "${ZDOTDIR:-$HOME}/.zshrc"
fi

{
  if [[ -n $__ptyrx_exports ]]; then __ptyrx_restore_exports; fi
  builtin unset __ptyrx_exports
  __ptyrx_end
} 2>/dev/null
