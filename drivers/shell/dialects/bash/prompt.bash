# bash's prompt, and the hooks that run before it.

__ptyrx_gap=$'\036' __ptyrx_hooks=$'\036' __ptyrx_bracketed=
__ptyrx_hook='__ptyrx_enter __ptyrx_close >&0 2>&0 && ((1))'
__ptyrx_last_hook='__ptyrx_enter __ptyrx_bracket_prompt &>/dev/null && ((1))'
__ptyrx_prompt_on="\e]633;P;Writer=prompt;$__ptyrx_nonce\a"
# bash writes all up to the last line feed at once, so one is added, which the host drops.
__ptyrx_prompt_off="\e]633;P;Writer=padding;$__ptyrx_nonce\a\n"

# Our hooks get the first line and the last to themselves. What was joined to them must still parse without them.
__ptyrx_place_hooks() {
  __ptyrx_hooks=${PROMPT_COMMAND-}
  __ptyrx_hooks=${__ptyrx_hooks//$'\n'"$__ptyrx_last_hook"/}
  __ptyrx_hooks=${__ptyrx_hooks//"$__ptyrx_hook"$'\n'/$__ptyrx_gap}
  __ptyrx_hooks=${__ptyrx_hooks//"$__ptyrx_hook"/$__ptyrx_gap}
  while [[ $__ptyrx_hooks == *"$__ptyrx_gap"[[:blank:]]* ]]; do
    __ptyrx_hooks=${__ptyrx_hooks//"$__ptyrx_gap"[[:blank:]]/$__ptyrx_gap}
  done
  __ptyrx_hooks=${__ptyrx_hooks//"$__ptyrx_gap;"/$__ptyrx_gap}
  __ptyrx_hooks=${__ptyrx_hooks//"$__ptyrx_gap&&"/$__ptyrx_gap}
  __ptyrx_hooks=${__ptyrx_hooks#"$__ptyrx_gap"}
  __ptyrx_value=$'((1))\n'
  __ptyrx_hooks=$__ptyrx_hook$'\n'${__ptyrx_hooks//"$__ptyrx_gap"/$__ptyrx_value}
  [[ $__ptyrx_hooks == "$__ptyrx_hook"$'\n' ]] || __ptyrx_hooks+=$'\n'$__ptyrx_last_hook
  if builtin printf -v PROMPT_COMMAND %s "$__ptyrx_hooks" && ((${#PROMPT_COMMAND[@]} > 1)); then
    [[ ${PROMPT_COMMAND[*]: -1} == "$__ptyrx_last_hook" ]] || PROMPT_COMMAND+=("$__ptyrx_last_hook")
  fi
  __ptyrx_hooks=${PROMPT_COMMAND[*]-}
}

# Marks inside the prompt are written along with it, so that no output of a job's comes between them. Commands never
# see them. It is done again after the user's hooks, which may set another prompt.
__ptyrx_bracket_prompt() {
  [[ ! $__ptyrx_bracketed ]] || __ptyrx_unbracket_prompt
  __ptyrx_plain=${PS1-}
  # Before 5.0, printf succeeds on a read-only variable.
  if builtin printf -v PS1 %s "$__ptyrx_prompt_on$__ptyrx_plain$__ptyrx_prompt_off" && [[ ${PS1-} != "$__ptyrx_plain" ]]
  then __ptyrx_bracketed=$PS1
  else __ptyrx_mark 'P;Writer=prompt'
  fi
  [[ ! ${PS0-} ]] || builtin printf -v PS0 %s "$__ptyrx_prompt_on$PS0$__ptyrx_prompt_off"
}

__ptyrx_unbracket_prompt() {
  if [[ ${PS1-} != "$__ptyrx_bracketed" ]]; then __ptyrx_strip "${PS1-}"; fi
  PS1=$__ptyrx_plain __ptyrx_bracketed=
  if [[ ${PS0-} == *"$__ptyrx_prompt_on"* ]]; then __ptyrx_strip "$PS0"; PS0=$__ptyrx_plain; fi
}

__ptyrx_strip() {
  __ptyrx_plain=${1//"$__ptyrx_prompt_on"}
  __ptyrx_plain=${__ptyrx_plain//"$__ptyrx_prompt_off"}
}

# In the subshell of a command that has its own cwd. Sets __ptyrx_value to what a `cd` at the prompt would have run:
# the user's own `cd`, as version managers define it, and then the hooks.
__ptyrx_before_hooks() {
  __ptyrx_paused=${-//[!euxv]} __ptyrx_place=$PWD
  builtin set +euxv
  __ptyrx_enter() { builtin return; }
  builtin cd -- "${OLDPWD-}"
  builtin printf -v __ptyrx_value '%s\n' 'cd "$__ptyrx_place"; \builtin cd "$__ptyrx_place"' "${PROMPT_COMMAND[@]}"
  __ptyrx_mark 'P;Writer=hooks'
}

__ptyrx_after_hooks() {
  __ptyrx_mark 'P;Writer=others'
  builtin set "-${__ptyrx_paused:-E}"
}
