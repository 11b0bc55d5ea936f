# Prints the shell's variables, functions and limits as a script, and loads that script in a new fish.

# The names that tell of this process, its terminal or its line editor.
set -g __ptyrx_own_variables '^(__ptyrx_\w*|__fish_\w*|_|PWD|SHLVL|LINES|COLUMNS|CMD_DURATION|FISH_VERSION|version|hostname|history|(pipe)?status|status_generation|last_pid|fish_(pid|kill_signal|killring|private_mode|bind_mode|key_bindings|terminal))( |$)'

# fish lists every function that it could load, and printing one loads it. So those that a new shell has anyway are left
# out, unless the text of a command has defined them again.
function __ptyrx_note_first_functions
    set -g __ptyrx_first_functions (builtin functions --all --names)
    set -g __ptyrx_first_pattern '^(__ptyrx_.*|'(string escape --style=regex -- $__ptyrx_first_functions | string join '|')')$'
end

function __ptyrx_note_definitions
    for __ptyrx_name in (string match --all --regex --groups-only -- '\b(?:function|alias)\s+[\x27"]?(?!__ptyrx_)(\w[\w.:+-]*)' $__ptyrx_text)
        builtin contains -- $__ptyrx_name $__ptyrx_redefined; or set -ga __ptyrx_redefined $__ptyrx_name
    end
end

function __ptyrx_print_definitions
    set -l __ptyrx_all (builtin functions --all --names)
    builtin echo set -g __ptyrx_redefined $__ptyrx_redefined
    builtin ulimit -Sa | string replace --filter --regex '.*(-\w)\) +' 'builtin ulimit -S $1 '
    builtin ulimit -Ha | string replace --filter --regex '.*(-\w)\) +' 'builtin ulimit -H $1 '
    set -l __ptyrx_changed (string match --invert --regex -- $__ptyrx_first_pattern $__ptyrx_all) $__ptyrx_redefined
    # A job's end must not run the shell's clean-up.
    set --query __ptyrx_changed[1]; and builtin functions --no-details -- $__ptyrx_changed | string replace --regex '^(function .*) --on-event fish_exit\b' '$1'
end

function __ptyrx_send_state
    set -l fish_trace
    set -l __ptyrx_definitions (__ptyrx_print_definitions)
    # These listings are quick, but for people: they leave a quote inside quotes as it is.
    set -l __ptyrx_state (begin; set --global --long; set --export --long; end | string match --invert --regex $__ptyrx_own_variables) $umask $__ptyrx_definitions
    test "$__ptyrx_state" = "$__ptyrx_sent_state"; and return
    begin
        builtin printf '\0set -g umask %s\n' $umask
        for __ptyrx_name in (begin; set --global --names; set --export --names; end | string match --invert --regex "$__ptyrx_own_variables|^(umask|fish_trace|argv)\$")
            set -l __ptyrx_flags -gu
            set --query --export $__ptyrx_name; and set __ptyrx_flags -gx
            set --query --path $__ptyrx_name; and set -a __ptyrx_flags --path
            builtin echo set $__ptyrx_flags (string escape -- $__ptyrx_name $$__ptyrx_name)
        end
        builtin printf '%s\n' $__ptyrx_definitions
        builtin printf '\0end\0'
    end >$__ptyrx_folder/exports
    set -g __ptyrx_sent_state $__ptyrx_state
end

function __ptyrx_load_state
    # What the user's files have set may have been erased since.
    for __ptyrx_name in (set --global --names | string match --invert --regex "$__ptyrx_own_variables|^(TERM|umask|fish_function_path)\$")
        set --erase --global $__ptyrx_name
    end
    builtin printf %s $__ptyrx_exports | builtin source 2>/dev/null
end
