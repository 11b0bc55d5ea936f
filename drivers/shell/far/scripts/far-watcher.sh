# Looks at Linux's /proc while a command runs, and tells the host what its foreground is blocked in. sightings.ts
# judges the reports. The __ptyrx_calls_ settings list system calls as ` READ:NUMBER `, where READ is the
# number of `read`, which names the kernel's table.

# Sets __ptyrx_watcher to its pid, where anything can be seen. The shell writes "TICKET PID" to its input before each
# command, and "-" after it.
__ptyrx_start_watcher() {
  __ptyrx_watcher=
  { read -r self rest </proc/self/stat && read -r table rest </proc/self/syscall; } 2>/dev/null || return 0
  [ "$self" = "$$" ] && [ -e "/proc/$$/task/$$/children" ] || return 0
  case $__ptyrx_calls_read in *" $table:"*) ;; *) return 0 ;; esac
  # It is forked twice. An interrupt can make bash wait for a child that it has lost, for as long as it has any other.
  __ptyrx_watcher=$(exec 7<&0; : | { exec >/dev/null 2>&1; __ptyrx_watch; } & echo "$!")
  __ptyrx_report Watcher "$table"
}

# Work is counted in units of about 0.1 ms, and earned by sleeping, so that it takes about 1% of a core.
__ptyrx_watch() {
  trap '' INT QUIT TSTP TTIN TTOU
  exec 8<>/proc/self/fd/0
  read -r self rest </proc/self/stat
  ticket= shell= warned_for= credit=0 round=0
  while :; do
    if [ ! "$ticket" ]; then
      read -r ticket shell <&8 || exit
      ticket=${ticket#-} credit=120 hurry=3 known=
    fi
    __ptyrx_rest
    __ptyrx_hear_shell
    [ "$ticket" = "$warned_for" ] || exec 6<&-
    [ "$ticket" ] || continue
    [ -e "/proc/$shell/root" ] || __ptyrx_outlive_shell
    seen_for=$ticket
    [ "$warned_for" = "$ticket" ] || __ptyrx_pass_warning
    __ptyrx_find_waiters
    [ "$fingerprint" = "$known" ] || __ptyrx_describe_waiters
    __ptyrx_hear_shell
    [ "$ticket" != "$seen_for" ] || __ptyrx_report Seen "$ticket $relays$description" >&7 || exit
  done
}

# Before an interrupt, the host gives the terminal no rows. The shell and our subshells trap SIGURG, and others ignore it.
__ptyrx_pass_warning() {
  credit=$((credit - 6))
  case $(stty size <&7) in '0 '[1-9]*) ;; *) return ;; esac
  __ptyrx_hear_shell
  [ "$ticket" = "$seen_for" ] && read -r stat <"/proc/$shell/stat" || return
  warned_for=$ticket
  # While this is open, bash knows that the signal is ours.
  exec 6<&7
  set -- ${stat##*) }
  [ "$3" = "$6" ] || kill -URG "$shell"
  kill -URG "-$6"
  __ptyrx_report Warned "$ticket" >&7
}

# A supervisor may start another, and ends us when it does not.
__ptyrx_outlive_shell() {
  [ "$shell" != "$$" ] || exit
  ticket=
}

# Takes what the shell has written, without waiting: our own dot comes after it.
__ptyrx_hear_shell() {
  echo . >&8
  while read -r word pid <&8 && [ "$word" != . ]; do ticket=${word#-} shell=$pid hurry=3; done
}

__ptyrx_rest() {
  if [ "$hurry" -gt 0 ] && [ "$credit" -gt 0 ]; then
    set -- 0.05 5
    hurry=$((hurry - 1))
  elif [ "$credit" -gt -30 ]; then set -- 0.25 27
  elif [ "$credit" -gt -100 ]; then set -- 0.75 80
  else set -- 2 215
  fi
  sleep "$1" || sleep 1 || exit
  credit=$((credit + $2 - 10))
  [ "$credit" -le 120 ] || credit=120
}

# Sets waiters to the threads that may be waiting for a terminal on which they are in the foreground, as PATH:DEVICE.
# The fingerprint changes whenever one of them has run.
__ptyrx_find_waiters() {
  waiters= fingerprint=. relays= queue=$shell
  while [ "$queue" ]; do
    generation=$queue queue=
    for pid in $generation; do
      [ "$pid" != "$self" ] && read -r stat <"/proc/$pid/stat" || continue
      credit=$((credit - 3))
      set -- ${stat##*) }
      [ "$pid" != "$shell" ] || own_device=$5
      if [ "$3" = "$6" ]; then device=$5 tasks="/proc/$pid/task/*"; else device= tasks=/proc/$pid/task/$pid; fi
      [ "${device:-$own_device}" = "$own_device" ] || relays=+
      for task in $tasks; do
        children=
        read -r children <"$task/children"
        queue="$queue${children:+ $children}"
        [ ! "$device" ] || __ptyrx_note_thread
      done
    done
  done
}

__ptyrx_note_thread() {
  credit=$((credit - 1)) number=hidden
  read -r number first rest <"$task/syscall"
  case $number in running | -1) return ;; esac
  case $__ptyrx_calls_other in *" $table:$number "*) return ;; esac
  # Without a terminal, vim waits for keys on its own error pipe, where none can come.
  if [ -p "$task/fd/0" ] && [ "$task/fd/0" -ef "$task/fd/2" ]; then
    echo 'ptyrx: an editor or pager wanted the terminal, and tty is off, so it was ended. Pass the text as an argument, or turn tty on.' 1<>"$task/fd/2"
    kill -TERM "$pid"
  fi
  __ptyrx_name_terminal
  case $__ptyrx_calls_read in *" $table:$number "*) __ptyrx_is_terminal "$((first))" || return ;; esac
  read -r runs <"$task/schedstat" || runs=$((round += 1))
  waiters="$waiters $task:$device" fingerprint="$fingerprint $task $runs"
}

# Another terminal is that behind a relay, such as apt or sudo.
__ptyrx_name_terminal() {
  if [ "$device" = "$own_device" ]
  then terminal=/proc/self/fd/7 where=own
  else terminal=/dev/pts/$(((device & 255) | (device >> 20 << 8))) where=behind
  fi
}

__ptyrx_is_terminal() {
  [ "$task/fd/$1" -ef "$terminal" ] || [ "$task/fd/$1" -ef /dev/tty ]
}

__ptyrx_describe_waiters() {
  known=$fingerprint description= hurry=2 modes_of=
  for waiter in $waiters; do
    [ "${#description}" -lt 3000 ] || break
    task=${waiter%:*} device=${waiter#*:} call= place= stat= terminals= targets= memory=
    __ptyrx_name_terminal
    [ "$modes_of" = "$device" ] || __ptyrx_read_modes
    read -r stat <"$task/stat"
    read -r call <"$task/syscall"
    read -r place <"$task/wchan"
    credit=$((credit - 4))
    for fd in "$task"/fd/? "$task"/fd/??; do
      __ptyrx_is_terminal "${fd##*/}" && terminals="$terminals ${fd##*/}"
    done
    __ptyrx_read_arguments $call
    stat=${stat##*) }
    description="$description|${task#/proc/},$where,$modes,${stat%% *},$place,$call,$terminals,$targets,$memory"
  done
}

__ptyrx_read_modes() {
  modes_of=$device credit=$((credit - 12))
  if [ "$where" = own ]; then modes=$(stty -a <&7); else modes=$(stty -a <"$terminal"); fi
  case $modes in *-icanon*) modes=keys ;; *-echo[!a-z]*) modes=hidden ;; *icanon*) modes=lines ;; *) modes= ;; esac
}

# What the arguments of a call point to: the targets of an epoll, or lists of descriptors and time limits in memory.
__ptyrx_read_arguments() {
  number=${1-} index=0
  case $__ptyrx_calls_epoll in *" $table:$number "*)
    while read -r word fd rest events rest; do
      case "$word $terminals " in tfd:*" $fd "*) targets="$targets $fd=$events" ;; esac
      credit=$((credit - 1))
    done <"$task/fdinfo/$(($2))"
  esac
  for address; do
    case $__ptyrx_calls_pointers in *" $table:$number:$((index - 1)) "*)
      [ "$address" = 0x0 ] || __ptyrx_read_memory
    esac
    index=$((index + 1))
  done
}

__ptyrx_read_memory() {
  credit=$((credit - 25)) memory="$memory $address="
  for byte in $(dd bs=1 skip="$((address))" count=128 <"$task/mem" | od -An -v -tx1); do memory=$memory$byte; done
}
