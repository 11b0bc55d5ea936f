# Tells the host what would differ in another container or sandbox: the name, the root, and the folders that are kept in
# memory. A device's number is used again, so the time of birth is added where stat knows it. place.ts compares them.
__ptyrx_list_roots() {
  while read -r __ptyrx_source __ptyrx_point __ptyrx_type __ptyrx_rest; do
    case $__ptyrx_type:$__ptyrx_point in
      # These come and go with logins and services.
      *:/*/*/* | *:/dev* | *:/proc* | *:/run* | *:/sys*) ;;
      tmpfs:* | *:/) set -- "$@" "$__ptyrx_point" ;;
    esac
  done </proc/mounts
  stat -c %n=%d,%i,%w "$@" | tr -d ' '
} 2>/dev/null
printf '\033]633;P;Place=%s;%s\007' "$(echo "name=$(uname -n)" $(__ptyrx_list_roots))" "$__ptyrx_nonce"
