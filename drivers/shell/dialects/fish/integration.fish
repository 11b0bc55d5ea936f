# ptyrx's side of an interactive fish, 3 or 4. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

set -g __ptyrx_ticket 0
set -g __ptyrx_status 0
set -g __ptyrx_phase starting
set -g __ptyrx_line ' __ptyrx_begin; eval $__ptyrx_text; eval $__ptyrx_repair; __ptyrx_end'

function __ptyrx_mark
    # A trace would show the nonce.
    set -l fish_trace
    builtin printf '\033]633;%s;%s\007' $argv[1] $__ptyrx_nonce >$__ptyrx_mark_tty
end

# Tells the host where we are, and waits until it lets us go on.
function __ptyrx_pause
    set -g __ptyrx_ticket (builtin math $__ptyrx_ticket + 1)
    __ptyrx_mark "P;$argv[1]=$__ptyrx_ticket"
    test -p $__ptyrx_folder/go; or return
    while builtin read -l ticket
        test "$ticket" = $__ptyrx_ticket; and return 0
    end <$__ptyrx_folder/go
    return 1
end

function __ptyrx_remember --on-event fish_exit
    test -p $__ptyrx_folder/exports; and __ptyrx_send_state
    set -l lines (string replace -a \\ \\\\ -- $PWD | string replace -a ';' '\x3b' | string replace -a \e '\x1b' | string replace -a \a '\x07')
    __ptyrx_mark "P;Cwd="(string join '\x0a' -- $lines)
end

# Nothing is typed at the prompt: a key would wake a background job that listens, and its read would stop it. The editor
# takes orders only once it runs, and the one thing that it can be made to call then is the mode's prompt.
function __ptyrx_prompt --on-event fish_prompt
    set --query __ptyrx_is_visiting; and return
    __ptyrx_close
    test "$__ptyrx_phase" = starting; and return
    if not set --query __ptyrx_paints
        builtin functions --erase __ptyrx_mode_prompt
        builtin functions --query fish_mode_prompt; and builtin functions --copy fish_mode_prompt __ptyrx_mode_prompt
    end
    set -g __ptyrx_paints
    function fish_mode_prompt
        if set --query __ptyrx_paints[1]
            __ptyrx_submit
        else if builtin functions --query __ptyrx_mode_prompt
            __ptyrx_mode_prompt
        end
        set --query __ptyrx_paints; and set -g __ptyrx_paints 1
    end
    builtin commandline --function repaint
    __ptyrx_end
end

# The line editor cannot be switched off, so what it draws of our line is hidden from the screen.
function __ptyrx_submit
    __ptyrx_mark 'P;Screen=hide'
    builtin functions --erase fish_mode_prompt
    builtin functions --query __ptyrx_mode_prompt; and builtin functions --copy __ptyrx_mode_prompt fish_mode_prompt
    set --erase __ptyrx_paints
    # fish 3 lets only a key binding set the line, so there it comes from the kill ring.
    if set -l place (builtin contains --index -- $__ptyrx_line $fish_killring)
        builtin commandline --function yank (string repeat --count (builtin math $place - 1) yank-pop\n | string match '?*')
    else
        builtin commandline --replace $__ptyrx_line
    end
    builtin commandline --function execute
end

# Bound to the one key that is typed, when the shell starts.
function __ptyrx_submit_first
    __ptyrx_mark 'P;Screen=hide'
    builtin commandline --replace $__ptyrx_line
    string match --quiet '3.*' $version; and builtin commandline --function kill-whole-line yank
    builtin commandline --function execute
end

function __ptyrx_begin
    __ptyrx_end
    set -g __ptyrx_phase waiting
    __ptyrx_pause Ready; or builtin exit
    builtin read --global --null __ptyrx_text <$__ptyrx_folder/command; or builtin exit
    __ptyrx_note_definitions
    set -g __ptyrx_phase running
    __ptyrx_mark C
    # `set` and `&` leave $status as it was, so the last one is restored only for a command that may read it.
    string match --quiet -- '*status*' $__ptyrx_text; or return 0
    return $__ptyrx_status
end

# `return` ends only a function. This one has no scope of its own, so what the text sets is still global.
function __ptyrx_call --no-scope-shadowing
    eval $__ptyrx_body
end

# SIGINT and `exit` both cut our line short. This event follows either, and the prompt's only follows SIGINT.
function __ptyrx_close --on-event fish_postexec
    set -l __ptyrx_code $status
    set --erase __ptyrx_is_visiting
    __ptyrx_report $__ptyrx_code
    return $__ptyrx_code
end

function __ptyrx_report
    test "$__ptyrx_phase" = running; or return
    set -g __ptyrx_status $argv[1]
    set -g __ptyrx_phase ending
    __ptyrx_mark "D;$argv[1]"
    __ptyrx_mark 'P;Writer=editor'
end

# For a command that has its own cwd: a `cd`, and the hooks that would follow it at a prompt.
function __ptyrx_visit
    set -l fish_trace
    test -d $argv[1] -a -x $argv[1]; or return
    __ptyrx_mark 'P;Writer=hooks'
    builtin cd $argv[1]
    set -l __ptyrx_code $status
    set -g __ptyrx_is_visiting
    builtin emit fish_prompt </dev/null
    set --erase __ptyrx_is_visiting
    __ptyrx_mark 'P;Writer=others'
    return $__ptyrx_code
end

function __ptyrx_end
    __ptyrx_close
    test -n "$__ptyrx_phase"; or return $__ptyrx_status
    # Again, in case that SIGINT came just before the first.
    test $__ptyrx_phase = ending; and __ptyrx_mark "D;$__ptyrx_status"
    set -g __ptyrx_text
    __ptyrx_mark 'P;Writer=editor'
    __ptyrx_remember
    __ptyrx_pause Idle
    set -g __ptyrx_phase
    return $__ptyrx_status
end

# A command may erase our functions, which is also how event handlers are removed.
set -g __ptyrx_names __ptyrx_{mark,pause,remember,prompt,submit,begin,close,report,visit,end,call,send_state,print_definitions,note_definitions}
set -g __ptyrx_functions (builtin functions $__ptyrx_names | string collect)
set -g __ptyrx_repair 'set -g __ptyrx_code $status
builtin functions --query $__ptyrx_names; or eval $__ptyrx_functions
__ptyrx_report $__ptyrx_code'

builtin bind --mode default \x1d __ptyrx_submit_first
builtin bind --mode insert \x1d __ptyrx_submit_first
__ptyrx_mark 'P;Screen=clear'
set -g fish_greeting
set -g fish_autosuggestion_enabled 0
if test -z "$__ptyrx_rc$__ptyrx_login"
    function fish_prompt
        builtin printf '$ '
    end
    function fish_title
    end
    # fish learns %1 from its own configuration file, which is skipped along with the user's.
    function __ptyrx_with_pids
        for word in $argv
            string match --quiet --regex '^%\d+$' -- $word; and jobs --pid $word; or builtin printf '%s\n' $word
        end
    end
    function kill
        command kill (__ptyrx_with_pids $argv)
    end
    for name in bg fg wait disown
        function $name --inherit-variable name
            builtin $name (__ptyrx_with_pids $argv)
        end
    end
    set --erase name
end

__ptyrx_mark 'P;Rc=end'
# The host now changes the terminal's settings. Were the editor to set its own meanwhile, they could be overwritten.
test -n "$__ptyrx_rc$__ptyrx_login"; and builtin read --global --null __ptyrx_script <$__ptyrx_folder/command
eval $__ptyrx_pagers
__ptyrx_note_first_functions
test -n "$__ptyrx_exports"; and __ptyrx_load_state
eval $__ptyrx_last_steps
set --erase __ptyrx_exports __ptyrx_script
