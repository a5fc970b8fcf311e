#!/bin/sh
# Runs the Rust tests and the engine tests. An argument keeps only those whose name contains it, and
# --quick leaves out the slow ones.
cd "$(dirname "$0")" && exec cargo xtask test "$@"
