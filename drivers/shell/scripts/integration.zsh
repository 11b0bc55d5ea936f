# ptyrx's side of an interactive zsh. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

typeset -g __ptyrx_ticket=0 __ptyrx_status=0 __ptyrx_phase=starting __ptyrx_text=
typeset -ga __ptyrx_hooks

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
  { builtin export -p; builtin printf '\0' } 1<>$__ptyrx_folder/exports
  local cwd=${PWD//\\/\\\\}
  __ptyrx_mark "P;Cwd=${${${${cwd//;/\\x3b}//$'\e'/\\x1b}//$'\a'/\\x07}//$'\n'/\\x0a}"
}

__ptyrx_receive() {
  __ptyrx_end && :
  __ptyrx_phase=waiting
  __ptyrx_pause Ready || builtin exit
  __ptyrx_prepare
  __ptyrx_phase=received
}

# Defines the line that runs the command. It is read as a line of its own, so the prompt hooks are put aside for it.
__ptyrx_prepare() {
  builtin emulate -L zsh
  builtin zmodload zsh/system
  local fd chunk text=
  builtin sysopen -r -u fd $__ptyrx_folder/command || builtin exit
  while [[ $chunk != *$'\0'* ]] && builtin sysread -i $fd -s 65536 chunk; do text+=$chunk; done
  exec {fd}<&-
  __ptyrx_text=${text[1,${text[(i)$'\0']}-1]}

  local start='{ __ptyrx_start && : } 2>/dev/null' end='{ __ptyrx_end } 2>/dev/null' REPLY
  if __ptyrx_as_one_line; then
    aliases[__ptyrx_command]="$start; $REPLY; $end"
  else
    aliases[__ptyrx_command]="{ $start; \\builtin eval -- \"\$__ptyrx_text\" } always { $end }"
  fi
  __ptyrx_hooks=($precmd_functions)
  precmd_functions=()
}

# eval and braces take job numbers, so that a job started inside them would be %3. A command that may start one is
# run bare, if it can be written on one line that parses to exactly the same thing.
__ptyrx_as_one_line() {
  [[ ${#__ptyrx_text} -lt 10000 && " $__ptyrx_text " == *[^\&\<\>\|]\&[^\&\>]* ]] || return
  REPLY=${(j: :)${(Z+C+)__ptyrx_text}}
  local original joined
  functions[__ptyrx_parsed]=$__ptyrx_text$'\n'': end' && original=$functions[__ptyrx_parsed]
  functions[__ptyrx_parsed]="$REPLY; : end" && joined=$functions[__ptyrx_parsed]
  [[ -n $original && $original == $joined ]]
}

__ptyrx_start() {
  precmd_functions=("${__ptyrx_hooks[@]}")
  __ptyrx_phase=running
  __ptyrx_mark C
  return $__ptyrx_status
}

# Safe to call again at any point, which the prompt hook does when SIGINT has cut it short.
__ptyrx_end() {
  local code=$?
  [[ -n $__ptyrx_phase ]] || return $code
  if [[ $__ptyrx_phase == running ]]; then __ptyrx_status=$code __ptyrx_phase=ending; fi
  builtin setopt no_err_exit no_err_return no_zle no_prompt_sp no_prompt_cr no_check_jobs no_correct no_correct_all aliases
  if [[ $__ptyrx_phase == ending ]]; then __ptyrx_mark "D;$__ptyrx_status"; fi
  __ptyrx_text=
  builtin unset HISTFILE TMOUT
  __ptyrx_install
  # With errexit on, a failure would end the shell. This runs just before that, and makes it a return instead.
  if (( ! ${+functions[TRAPZERR]} )); then
    builtin trap 'if [[ -o err_exit && $ZSH_SUBSHELL == 0 ]]; then builtin setopt no_err_exit err_return; fi' ZERR
  fi
  __ptyrx_remember
  __ptyrx_pause Idle
  __ptyrx_phase=
  return $__ptyrx_status
}

__ptyrx_install() {
  builtin emulate -L zsh
  precmd_functions=(__ptyrx_prompt ${precmd_functions:#__ptyrx_prompt})
  zshexit_functions=(${zshexit_functions:#__ptyrx_remember} __ptyrx_remember)
  aliases[__ptyrx_run]=$'{ __ptyrx_receive } 2>/dev/null\n__ptyrx_command'
}

__ptyrx_prompt() {
  { __ptyrx_end } 2>/dev/null
  return 0
}

__ptyrx_mark 'P;Screen=clear'
builtin unset __ptyrx_start
PS1='$ '
builtin setopt interactive_comments no_bang_hist
if [[ -n $__ptyrx_rc ]]; then
  [[ -r ${ZDOTDIR:-$HOME}/.zshenv ]] && builtin source "${ZDOTDIR:-$HOME}/.zshenv"
  [[ -r ${ZDOTDIR:-$HOME}/.zshrc ]] && builtin source "${ZDOTDIR:-$HOME}/.zshrc"
fi

{
  if [[ -n $__ptyrx_exports ]]; then
    builtin unset -- ${${(k)parameters[(R)scalar*export*]}:#(PWD|SHLVL|_|PATH)}
    builtin eval "$__ptyrx_exports"
  fi
  builtin unset __ptyrx_exports
  __ptyrx_end
} 2>/dev/null
