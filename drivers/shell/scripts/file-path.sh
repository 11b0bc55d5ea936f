# Sets $path from $1, so that no program takes it for an option.

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

check_kind() {
  [ ! -d "$path" ] || fail 'it is a folder'
  [ ! -e "$path" ] || [ -f "$path" ] || fail 'it is not a regular file'
}

case $1 in
  '~' | '~/'*) path=${HOME:?is not set}${1#?} ;;
  /*) path=$1 ;;
  *) path=./$1 ;;
esac
