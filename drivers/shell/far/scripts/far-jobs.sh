# Ends what runs on a far terminal, which may get no hang-up when the carrier goes, and whose jobs may ignore one.
# The janitor of a local shell uses it too.

# Sets __ptyrx_stat to the fields of a process after its name.
__ptyrx_read_stat() {
  __ptyrx_stat=
  { read -r __ptyrx_stat <"/proc/$1/stat"; } 2>/dev/null
  __ptyrx_stat=${__ptyrx_stat##*) }
}

# Sets __ptyrx_identity to the session or terminal of the process $1, and to what tells it from a later one of its number.
__ptyrx_identify() {
  __ptyrx_identity=
  __ptyrx_read_stat "$1"
  if [ "$__ptyrx_stat" ]; then
    set -- $__ptyrx_stat
    { read -r __ptyrx_identity </proc/sys/kernel/random/boot_id; } 2>/dev/null
    __ptyrx_identity="$4 ${20} $__ptyrx_identity"
  else
    set -- $(ps -o tty= -o lstart= -p "$1" 2>/dev/null)
    __ptyrx_identity=$*
  fi
}

# Sets __ptyrx_members to the live processes of that session or terminal, without this shell. With $2, only to those for
# which that function succeeds.
__ptyrx_list_members() {
  __ptyrx_members=
  if [ ! -e "/proc/$$/stat" ]; then
    for __ptyrx_pid in $(ps -o pid= -t "$1"); do
      kill -0 "$__ptyrx_pid" && __ptyrx_add_member "${2-}"
    done
    return
  fi
  for __ptyrx_pid in /proc/[0-9]*; do
    __ptyrx_pid=${__ptyrx_pid#/proc/}
    __ptyrx_read_stat "$__ptyrx_pid"
    set -- "$1" "${2-}" $__ptyrx_stat
    [ "${6-}" = "$1" ] && [ "$3" != Z ] && __ptyrx_add_member "$2"
  done
}

__ptyrx_add_member() {
  [ "$__ptyrx_pid" != "$$" ] && "${1:-:}" "$__ptyrx_pid" && __ptyrx_members="$__ptyrx_members $__ptyrx_pid"
}

# Fails if the process $1, or an ancestor below the shell $__ptyrx_shell, ignores SIGHUP and has let go of the terminal.
# detached.ts has the same rule, and says why an input that is open for writing counts.
__ptyrx_is_attached() {
  __ptyrx_read_stat "$1"
  __ptyrx_session=${2-}
  set -- "$1" $__ptyrx_stat
  [ "${5-$1}" != "$1" ] && [ "$5" = "${__ptyrx_session:-$5}" ] && [ "$1" != "${__ptyrx_shell-}" ] || return 0
  case $2 in [RD]) __ptyrx_is_busy=1 ;; esac
  __ptyrx_flags=
  { read -r __ptyrx_flags && read -r __ptyrx_flags; } <"/proc/$1/fdinfo/0"
  case ${32}:$__ptyrx_flags in *[13579]:* | *1)
    # After a hang-up, the process no longer says which terminal was its own.
    [ "$6" = 0 ] && __ptyrx_index='[0-9]+' || __ptyrx_index=$((($6 & 255) | ($6 >> 20 << 8)))
    if ! command ls -ln "/proc/$1/fd/" | command grep -Eq "/dev/(tty|console|pts/$__ptyrx_index)( |\$)"; then
      case ${32} in *[02468]) __ptyrx_is_exposed=1 ;; esac
      return 1
    fi
  esac
  __ptyrx_is_attached "$3" "$5"
}

# Succeeds if the shell $1 still has the identity $2. A session of 0 is led from outside this container, and is not one
# terminal's.
__ptyrx_is_same_shell() {
  __ptyrx_identify "$1"
  case $2 in '' | [0?]*) return 1 ;; esac
  [ "$2" = "$__ptyrx_identity" ]
}

# Much cheaper than a new list, for which all of /proc is read.
__ptyrx_is_any_alive() {
  for __ptyrx_pid; do
    __ptyrx_read_stat "$__ptyrx_pid"
    case $__ptyrx_stat in Z*) ;; *) kill -0 "$__ptyrx_pid" && return ;; esac
  done
  return 1
}

# Ends what is attached to the terminal of that shell: SIGHUP, and SIGKILL half a second later. With $3, it ends only the
# processes for which that function succeeds.
__ptyrx_end_session() {
  set +feu
  # A host that tires of waiting types Ctrl-C, and then hangs up.
  trap '' HUP INT
  __ptyrx_is_same_shell "$1" "$2" || return
  __ptyrx_shell=$1 __ptyrx_is_busy= __ptyrx_is_exposed=
  set -- "$1" "${2%% *}" "${3:-__ptyrx_is_attached}"
  __ptyrx_list_members "$2" "$3"
  # A process that has only just been started gets a moment to detach itself.
  [ ! "$__ptyrx_is_busy" ] || { sleep 0.1; __ptyrx_list_members "$2" "$3"; }
  [ "$__ptyrx_members" ] || return
  # A shell passes its SIGHUP on to all its jobs, so it gets none if that would end one that is spared.
  [ ! "$__ptyrx_is_exposed" ] || [ "$1" = "$$" ] || kill -KILL "$1"
  kill -HUP $__ptyrx_members
  kill -CONT $__ptyrx_members
  for __ptyrx_round in 1 2 3 4 5 6; do
    __ptyrx_is_any_alive $__ptyrx_members && sleep 0.05
  done
  for __ptyrx_round in 1 2; do
    __ptyrx_list_members "$2" "$3"
    [ "$__ptyrx_members" ] || return
    kill -KILL $__ptyrx_members
  done
} 2>/dev/null

# Does for that shell what the kernel does when ssh is lost, and no more. With $3 the shell is idle, so it would then
# read the end of its input, even if it ignores SIGHUP.
__ptyrx_pass_hang_up() {
  __ptyrx_is_same_shell "$1" "$2" || return
  set -- "$1" "$3" $__ptyrx_stat
  # The leader's group has our watcher too.
  kill -HUP "$1" ${6:+"-$6"}
  [ "${8:-0}" -le 1 ] || kill -HUP "-$8"
  [ ! "$2" ] || { sleep 0.3 && kill -KILL "$1"; }
} 2>/dev/null
