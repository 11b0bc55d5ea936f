# Prints the file at $path, unless it has more than $2 bytes. file-path.sh comes before this.

check_kind
true <"$path" || exit
# Unlike `wc`, this does not read a huge file to its end.
size=$(stat -L -c %s "$path" 2>/dev/null || stat -L -f %z "$path") || exit
[ "$size" -le "$2" ] || fail "it has $size bytes, and the limit is $2"
# It may be growing, or be in /proc, where a file has no size.
head -c "$(($2 + 1))" "$path"
