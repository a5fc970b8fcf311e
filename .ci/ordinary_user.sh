# shellcheck shell=bash
# Sourced by the checks that must not lean on the checkout, the environment or root's rights.

# Root's own temporary folder may be closed to others.
if [ "$(id -u)" = 0 ]; then export TMPDIR=/tmp; fi
elsewhere=$(mktemp -d)
trap 'rm -rf "$elsewhere"' EXIT

# Runs a command, after any NAME=VALUE, with $elsewhere as its home and nothing else inherited.
as_ordinary_user() (
  cd "$elsewhere" || exit
  set -- env -i HOME="$elsewhere" PATH=/usr/bin:/bin "$@"
  if [ "$(id -u)" != 0 ]; then exec "$@"; fi
  exec setpriv --reuid="$(id -u nobody)" --regid="$(id -g nobody)" --clear-groups "$@"
)

# Gives that user what has been put in $elsewhere so far.
hand_over() {
  if [ "$(id -u)" = 0 ]; then chown -R "$(id -u nobody):$(id -g nobody)" "$elsewhere"; fi
}
