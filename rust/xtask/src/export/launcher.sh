#!/bin/sh
# The engine finds its loader by a relative path, so it has to start from its own folder.
cd "$(dirname "$(readlink -f "$0")")" || exit 1
exec ./starmarch.x86_64 "$@"
