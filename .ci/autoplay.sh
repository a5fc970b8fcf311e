# shellcheck shell=bash
# Sourced by the checks of an export.

# check_autoplay LOG_FOLDER COMMAND...
# Has the game play itself to an ending, twice at once. Both must end
# alike, and log no error.
check_autoplay() {
  local logs=$1 run runs=() status=0
  shift
  for run in 1 2; do
    "$@" --headless --fixed-fps 60 -- --autoplay 7 >"$logs/autoplay$run" 2>&1 &
    runs+=($!)
  done
  for run in "${runs[@]}"; do wait "$run" || status=$?; done
  cat "$logs"/autoplay{1,2}
  test "$status" = 0
  if grep -q -E 'ERROR|WARNING' "$logs"/autoplay{1,2}; then return 1; fi
  grep -q -E '^autoplay: [a-z]+ digest=[0-9a-f]{64}[[:space:]]*$' "$logs/autoplay1"
  test "$(grep '^autoplay:' "$logs/autoplay1")" = "$(grep '^autoplay:' "$logs/autoplay2")"
}
