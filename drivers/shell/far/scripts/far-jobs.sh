# Ends what runs on a far terminal, which may get no hang-up when the carrier goes, and whose jobs may ignore one.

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

# Ends the session of the shell $1, if that still has the identity $2: SIGHUP, and SIGKILL half a second later.
# With $3, it ends only the processes for which that function succeeds.
__ptyrx_end_session() {
  set +feu
  trap '' HUP
  __ptyrx_identify "$1"
  # A session of 0 is led from outside this container, and is not one terminal's.
  case $2 in '' | [0?]*) return ;; "$__ptyrx_identity") ;; *) return ;; esac
  for __ptyrx_signal in HUP 0 0 0 0 0 KILL KILL; do
    __ptyrx_list_members "${2%% *}" "${3-}"
    [ "$__ptyrx_members" ] || return
    kill "-$__ptyrx_signal" $__ptyrx_members
    kill -CONT $__ptyrx_members
    [ "$__ptyrx_signal" = KILL ] || sleep 0.05
  done
} 2>/dev/null
