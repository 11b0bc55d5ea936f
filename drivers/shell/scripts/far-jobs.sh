# Ends what runs on a far terminal, which may get no hang-up when the carrier goes, and whose jobs may ignore one.

# Sets __ptyrx_stat to the fields of a process after its name.
__ptyrx_read_stat() {
  __ptyrx_stat=
  { builtin read -r -d '' __ptyrx_stat <"/proc/$1/stat"; } 2>/dev/null
  __ptyrx_stat=${__ptyrx_stat##*) }
}

# Sets __ptyrx_identity to the session or terminal of the process $1, and to what tells it from a later one of its number.
__ptyrx_identify() {
  builtin declare 'IFS= '
  __ptyrx_read_stat "$1"
  if [[ $__ptyrx_stat ]]; then
    builtin set -- $__ptyrx_stat
    { builtin read -r __ptyrx_identity </proc/sys/kernel/random/boot_id; } 2>/dev/null
    __ptyrx_identity="$4 ${20} ${__ptyrx_identity-}"
  else
    builtin set -- $(ps -o tty= -o lstart= -p "$1" 2>/dev/null)
    __ptyrx_identity=$*
  fi
}

# Sets __ptyrx_members to the live processes of that session or terminal, without this shell.
__ptyrx_list_members() {
  builtin declare 'IFS= '
  __ptyrx_members=()
  if [[ ! -e /proc/$$/stat ]]; then
    while builtin read -r __ptyrx_pid; do
      [[ $__ptyrx_pid != "$$" ]] && builtin kill -0 "$__ptyrx_pid" && __ptyrx_members+=("$__ptyrx_pid")
    done <<<"$(ps -o pid= -t "$1")"
    builtin return
  fi
  for __ptyrx_pid in /proc/[0-9]*; do
    __ptyrx_read_stat "${__ptyrx_pid#/proc/}"
    builtin set -- "$1" $__ptyrx_stat
    [[ ${5-} == "$1" && $2 != Z && $__ptyrx_pid != "/proc/$$" ]] && __ptyrx_members+=("${__ptyrx_pid#/proc/}")
  done
}

# Ends the session of the shell $1, if that still has the identity $2: SIGHUP, and SIGKILL half a second later.
# With $3, it ends only the processes for which that function succeeds.
__ptyrx_end_session() {
  builtin set +feu
  builtin trap '' HUP
  __ptyrx_identity=
  __ptyrx_identify "$1"
  # A session of 0 is led from outside this container, and is not one terminal's.
  [[ $2 && $__ptyrx_identity == "$2" && $2 != [0?]* ]] || builtin return
  for __ptyrx_signal in HUP 0 0 0 0 0 KILL KILL; do
    __ptyrx_list_members "${2%% *}"
    for __ptyrx_at in ${3:+"${!__ptyrx_members[@]}"}; do
      "$3" "${__ptyrx_members[__ptyrx_at]}" || builtin unset "__ptyrx_members[$__ptyrx_at]"
    done
    ((${#__ptyrx_members[@]})) || builtin return
    builtin kill "-$__ptyrx_signal" "${__ptyrx_members[@]}"
    builtin kill -CONT "${__ptyrx_members[@]}"
    [[ $__ptyrx_signal == KILL ]] || sleep 0.05
  done
} 2>/dev/null
