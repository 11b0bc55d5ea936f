# ptyrx's side of an interactive fish, 3 or 4. docs/architecture.md explains the exchange.
# Before this come the __ptyrx_ settings.

set -g __ptyrx_ticket 0
set -g __ptyrx_status 0
set -g __ptyrx_phase starting

function __ptyrx_mark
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
    if test -w $__ptyrx_folder
        # fish can only truncate a file, which makes some file systems wait for the disk. So it is written on change.
        set -l exports (set --export --long)
        if test "$exports" != "$__ptyrx_saved_exports"
            builtin printf 'set -gx %s\n' $exports >$__ptyrx_folder/exports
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
    return $__ptyrx_status
end

# The events catch a line that SIGINT has cut short.
function __ptyrx_end --on-event fish_postexec --on-event fish_prompt
    set -l code $status
    test -n "$__ptyrx_phase"; or return $code
    if test $__ptyrx_phase = running
        set -g __ptyrx_status $code
        set -g __ptyrx_phase ending
    end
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
end

if test -n "$__ptyrx_exports"
    for name in (set --export --global --names)
        contains -- $name PWD SHLVL _; or set --erase --global $name
    end
    builtin printf %s $__ptyrx_exports | string match --invert --regex '^set -gx (PWD|SHLVL|_) ' | source
end
set --erase __ptyrx_exports
