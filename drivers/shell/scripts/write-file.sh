# Replaces the file at $path with the standard input, if that has the SHA-256 digest $2. $3 is a name for the temporary
# file, and $4, if given, is the file's name in case that $path is a folder. file-path.sh comes before this.

[ ! "$4" ] || [ ! -d "$path" ] || path=$path/$4
links=0
while [ -L "$path" ]; do
  [ "$((links += 1))" -le 40 ] || fail 'too many levels of symbolic links'
  # The dot keeps the line feeds at the end of a name.
  target=$(readlink -n "$path" && echo .) || exit
  case $target in /*) path=${target%.} ;; *) path=${path%/*}/${target%.} ;; esac
done
check_kind
[ ! -e "$path" ] || [ -w "$path" ] || true >>"$path" || exit

temporary=${path%/*}/$3
trap 'rm -f "$temporary" 2>/dev/null' EXIT
trap 'exit 1' HUP INT TERM
# Nobody else may read the new content of a private file on its way.
[ ! -e "$path" ] || umask 077
# A limit on the size of files then gives an error, and no signal.
trap '' XFSZ
cat >"$temporary" || exit
digest=$(sha256sum <"$temporary" 2>/dev/null || shasum -a 256 <"$temporary") || exit
[ "${digest%% *}" = "$2" ] || fail 'it did not arrive whole'
if [ -e "$path" ]; then
  old=$(stat -c '%u:%g %a' "$path" 2>/dev/null || stat -f '%u:%g %Mp%Lp' "$path") || exit
  # Only root may give a file away.
  { chown "${old% *}" "$temporary" || chgrp "$(old=${old% *} && echo "${old#*:}")" "$temporary"; } 2>/dev/null
  chmod "${old#* }" "$temporary" || exit
fi
mv -f "$temporary" "$path"
