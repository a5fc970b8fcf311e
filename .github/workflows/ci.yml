name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --component clippy,rustfmt --no-self-update
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/starmarch
          key: godot-${{ hashFiles('rust/xtask/src/godot/official.rs') }}
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: starmarch
          path: |
            target/reports
            dist
