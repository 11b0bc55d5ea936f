# Runs a script of ours on any shell's terminal. Its arguments are the shell's last status, a tag, the script and the
# script's own. What the script prints travels as tagged lines of base64, which other output cannot be taken for.

status=$1 tag=$2 script=$3 user_path=$PATH
shift 3
PATH=/usr/bin:/bin:$PATH
export PATH
[ -t 1 ] || exec >/dev/tty
# macOS has another name for the option.
base64 -w 900 </dev/null >/dev/null 2>&1 && width=-w || width=-b
echo "$tag<"
{
  errors=$( (eval "$script") 2>&1 >&3 3>&-)
  printf '%s%s %s' "$tag" "$?" "$errors"
} 3>&1 | base64 "$width" 900 | LC_ALL=C sed "s/^/$tag:/"
echo "$tag>"
exit "${status:-0}"
