# The end of a child interrupts a write to the terminal, and ash does not try it again.
__ptyrx_print() {
  for __ptyrx_try in 1 2 3 4; do
    printf "$@" 2>/dev/null && return
  done
}
