# ptyrx's side of an interactive fish, 3 or 4. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

set -g __ptyrx_ticket 0
set -g __ptyrx_status 0
set -g __ptyrx_phase starting

function __ptyrx_mark
    # A trace would show the nonce.
    set -l fish_trace
    builtin printf '\033]633;%s;%s\007' $argv[1] $__ptyrx_nonce >/dev/tty
end

# Tells the host where we are, and waits until it lets us go on.
function __ptyrx_pause
    set -g __ptyrx_ticket (math $__ptyrx_ticket + 1)
    __ptyrx_mark "P;$argv[1]=$__ptyrx_ticket"
    test -p $__ptyrx_folder/go; or return
    while builtin read -l ticket
        test "$ticket" = $__ptyrx_ticket; and return 0
    end <$__ptyrx_folder/go
    return 1
end

function __ptyrx_remember --on-event fish_exit
    if test -p $__ptyrx_folder/exports
        set -l exports (set --export --long)
        if test "$exports" != "$__ptyrx_saved_exports"
            begin
                builtin printf '\0'
                builtin printf 'set -gx %s\n' $exports
                builtin printf '\0end\0'
            end >$__ptyrx_folder/exports
            set -g __ptyrx_saved_exports $exports
        end
    end
    set -l lines (string replace -a \\ \\\\ -- $PWD | string replace -a ';' '\x3b' | string replace -a \e '\x1b' | string replace -a \a '\x07')
    __ptyrx_mark "P;Cwd="(string join '\x0a' -- $lines)
end

# The line editor cannot be switched off, so what it draws of our line is hidden from the screen.
function __ptyrx_submit
    __ptyrx_mark 'P;Screen=hide'
    commandline --replace ' __ptyrx_begin; eval $__ptyrx_text; __ptyrx_end'
    commandline --function execute
end

function __ptyrx_begin
    set -g __ptyrx_phase waiting
    __ptyrx_pause Ready; or exit
    builtin read --global --null __ptyrx_text <$__ptyrx_folder/command; or exit
    set -g __ptyrx_phase running
    __ptyrx_mark C
    # `set` and `&` leave $status as it was, so the last one is restored only for a command that may read it.
    string match --quiet -- '*status*' $__ptyrx_text; or return 0
    return $__ptyrx_status
end

# SIGINT and `exit` both cut our line short. This event follows either, and the prompt's only follows SIGINT.
function __ptyrx_close --on-event fish_postexec
    set -l code $status
    test "$__ptyrx_phase" = running; or return $code
    set -g __ptyrx_status $code
    set -g __ptyrx_phase ending
    __ptyrx_mark "D;$code"
end

function __ptyrx_end --on-event fish_prompt
    __ptyrx_close
    test -n "$__ptyrx_phase"; or return $__ptyrx_status
    # Again, in case that SIGINT came just before the first.
    test $__ptyrx_phase = ending; and __ptyrx_mark "D;$__ptyrx_status"
    set -g __ptyrx_text
    for mode in default insert
        bind --mode $mode \x1d __ptyrx_submit
    end
    __ptyrx_remember
    __ptyrx_pause Idle
    set -g __ptyrx_phase
    return $__ptyrx_status
end

__ptyrx_mark 'P;Screen=clear'
set -g fish_greeting
set -g fish_autosuggestion_enabled 0
if test -z "$__ptyrx_rc"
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

if test -n "$__ptyrx_exports"
    for name in (set --export --global --names)
        contains -- $name PWD SHLVL _; or set --erase --global $name
    end
    set --erase name
    builtin printf %s $__ptyrx_exports | string match --invert --regex '^set -gx (PWD|SHLVL|_) ' | source
end
set --erase __ptyrx_exports __ptyrx_script
