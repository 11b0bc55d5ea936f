# Starts, reads and stops the detached jobs of this user on this host. It needs only what busybox has.
# Its own text is in $__ptyrx_jobs, and its arguments are an action and that action's.
#
# Each job has a folder, named after its id. In version 1 of the format, that holds:
#   version   1
#   command   the command line, as a JSON string
#   process   the supervisor's pid, the host's boot and the supervisor's start time, one to a line
#   out.N     the output from byte N on. Only the first of these files and the last three are kept.
#   stopped   is there once the job has been interrupted. It is empty, unless that was for its time limit.
#   exit      the exit code and the duration in seconds, once all the output is written

PATH=/usr/bin:/bin:$PATH
SEGMENT_BYTES=8388608 KEPT_DAYS=7 KEPT_JOBS=100 KEPT_KB=262144

refuse() {
  echo "refused $1"
  exit
}

is_own() { [ ! -L "$1" ] && [ -d "$1" ] && [ -O "$1" ]; }

# Runs its arguments in each place for jobs, until they succeed. Under sudo, the home may be another user's.
in_stores() {
  for store in "${XDG_STATE_HOME:+$XDG_STATE_HOME/ptyrx-jobs}" "${HOME:+$HOME/.local/state/ptyrx-jobs}" \
    "${TMPDIR:+${TMPDIR%/}/ptyrx-jobs-$user}" "/tmp/ptyrx-jobs-$user"; do
    case $store in /*) ;; *) continue ;; esac
    above=${store%/*}
    while [ ! -e "$above/" ]; do above=${above%/*}; done
    [ -O "$above/" ] || [ "$(find "$above/" -prune -perm -002)" ] || continue
    "$@" && return
  done
  return 1
}

# Looked at again from inside, since a shared folder may have no sticky bit, as in Kubernetes.
enter_store() { is_own "$store" && cd "$store" && is_own .; }
enter_job() { enter_store && is_own "$1" && [ -f "$1/process" ] && cd "./$1"; }

# Sets state, parent, session and started. A zombie counts as gone.
inspect() {
  read -r stat <"/proc/$1/stat" || return
  set -- ${stat##*) }
  state=$1 parent=$2 session=$4 started=${20}
  [ "$state" != Z ]
}

start_of() {
  if [ -d /proc/self ]; then inspect "$1" && echo "$started"; else TZ=UTC0 LC_ALL=C ps -o lstart= -p "$1"; fi
}

# The start time tells the supervisor from a later process with its pid. It is looked at before `exit`, which it writes last.
judge() {
  { read -r pid && read -r its_boot && IFS= read -r its_start; } <"$1/process"
  if [ "$its_boot" != "$boot" ]; then
    standing=restarted
  elif [ "$its_start" ] && [ "$(start_of "$pid")" = "$its_start" ]; then
    standing=running
  else
    standing=killed
  fi
  code= seconds= stopped= version=
  if read -r code seconds <"$1/exit"; then standing=ended; fi
  if [ -s "$1/stopped" ]; then stopped=2; elif [ -f "$1/stopped" ]; then stopped=1; fi
  read -r version <"$1/version"
}

describe() {
  judge "$2"
  echo "job $1 $version,$standing,$code,$seconds,$stopped"
}

# Removes the jobs that have ended and are past a limit, the oldest first.
prune() {
  count=0 total=0
  for job in $(ls -r); do
    is_own "$job" && [ -f "$job/process" ] && judge "$job" && [ "$version" = 1 ] && [ "$standing" != running ] || continue
    count=$((count + 1)) total=$((total + $(du -sk "$job" | cut -f1)))
    [ $count -le $KEPT_JOBS ] && [ $total -le $KEPT_KB ] && [ "$(find "$job" -type f -mtime -$KEPT_DAYS)" ] || rm -rf "./$job"
  done
}

list_store() {
  enter_store || return
  prune
  for job in *; do
    is_own "$job" && [ -f "$job/process" ] && describe "$job" "$job" && head -n 1 "$job/command"
  done
  return 1
}

create_job() {
  mkdir -p "$store" && enter_store && chmod 700 . || return
  prune
  until mkdir "$id"; do
    [ -e "$id" ] || return
    id=$((id + 1))
  done
  echo 1 >"$id/version" && printf '%s\n' "$command" >"$id/command" && cd "./$id" && return
  rm -rf "./$id"
  return 1
}

# With `&`, the job would ignore SIGINT. The second setsid forks, because the first has made it a leader.
in_new_session() {
  if command -v setsid >/dev/null; then
    setsid setsid "$@"
  else
    perl -MPOSIX -e 'setsid; fork and exit; setsid; exec @ARGV' "$@"
  fi
}

# Takes an id, a folder and the shell's words. The input is the command line, and then the shell's script, which is never in a file.
do_start() {
  id=$1
  shift
  (cd "$1") || refuse folder
  folder=$1 program=$(PATH=${user_path-$PATH}:$PATH && command -v "$2") || refuse shell
  shift 2
  IFS= read -r command
  script=$(cat)
  case $script in *'#end') ;; *) refuse input ;; esac
  in_stores create_job || refuse unwritable
  export __ptyrx_jobs
  answer=$(printf '%s\n' "$script" | in_new_session /bin/sh -c 'eval "$__ptyrx_jobs"' ptyrx-job supervise "$folder" "$program" "$@")
  [ "$answer" ] || { cd .. && rm -rf "./$id"; refuse session; }
  describe "$id" .
}

# dd passes each read on at once, where head would wait for a full buffer.
store_output() {
  offset=0 size=0
  set --
  while dd bs=65536 count=64 >>"out.$offset"; do
    before=$size size=$(($(wc -c <"out.$offset")))
    [ $size -gt $before ] || break
    [ $size -ge $SEGMENT_BYTES ] || continue
    offset=$((offset + size)) size=0
    set -- "$@" $offset
    if [ $# -gt 3 ]; then rm -f "out.$1" && shift; fi
  done
}

do_supervise() {
  unset __ptyrx_jobs BASH_ENV
  trap : HUP INT TERM
  printf '%s\n' $$ "$boot" "$(start_of $$)" >process.new && mv process.new process || exit
  echo started
  exec >/dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
  {
    trap : HUP INT TERM
    began=$(date +%s)
    (umask "$mask" && cd "$1" && shift && exec "$@" 2>&1)
    code=$?
    trap '' HUP INT TERM
    exec >/dev/null
    # As at the end of any job, what it leaves behind is hung up. One that lives on may hold the pipe open.
    kill -s HUP 0
    for _ in 1 2 3 4 5 6 7 8 9 10; do [ -f drained ] || sleep 0.1; done
    echo "$code $(($(date +%s) - began))" >exit.new && mv exit.new exit
  } | {
    trap '' HUP INT TERM
    store_output
    : >drained
  }
}

# Prints how the job stands, where the next output that is kept starts, and up to 1 MiB of that.
do_read() {
  in_stores enter_job "$1" || refuse unknown
  describe "$1" .
  for first in $(ls | sed -n 's/^out\.//p' | sort -n); do
    skip=$(($2 > first ? $2 - first : 0))
    [ $(($(wc -c <"out.$first"))) -gt $skip ] || continue
    echo $((first + skip))
    tail -c +$((skip + 1)) "out.$first" | head -c 1048576
    break
  done
}

# The job's session, and all that descend from it. Each is noted with its start time, so that it is still known as an orphan.
find_members() {
  members=
  [ -d /proc/self ] || { kill -0 "-$pid" && members=-$pid; return; }
  for entry in /proc/[0-9]*; do
    one=${entry#/proc/}
    inspect "$one" || continue
    case "$known $members " in *" $one@$started "* | *" $parent "*) ;; *) [ "$session" = "$pid" ] || continue ;; esac
    members="$members $one"
    case "$known " in *" $one@$started "*) ;; *) known="$known $one@$started" ;; esac
  done
  [ "$members" ]
}

any_lives() {
  for one in $members; do
    if [ -d /proc/self ]; then inspect "$one"; else kill -0 "$one"; fi && return
  done
}

do_stop() {
  in_stores enter_job "$1" || refuse unknown
  judge .
  [ "$version,$standing" = 1,running ] || return
  printf %s "$2" >>stopped
  known=
  for signal in INT TERM KILL; do
    find_members || return
    kill -$signal $members
    for _ in 1 2 3 4 5 6 7 8 9 10; do any_lives && sleep 0.15 || break; done
  done
}

# Takes an id, whole seconds and a fraction. The timer has a session of its own, since it must outlast the job's.
do_limit() {
  export __ptyrx_jobs
  in_new_session /bin/sh -c 'eval "$__ptyrx_jobs"' ptyrx-limit time "$@" </dev/null >/dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
}

do_time() {
  in_stores enter_job "$1" || return
  sleep "$3" || sleep 1
  left=$2
  while [ "$left" -gt 0 ] && judge . && [ "$standing" = running ]; do
    step=$((left > 5 ? 5 : left))
    sleep $step
    left=$((left - step))
  done
  do_stop "$1" timeout
}

do_list() { in_stores list_store; }

exec 2>/dev/null
mask=$(umask) user=$(id -u)
umask 077
read -r boot </proc/sys/kernel/random/boot_id || boot=$(sysctl -n kern.bootsessionuuid)
action=$1
shift
"do_$action" "$@"
exit 0
