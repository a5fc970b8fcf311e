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

  clone:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --no-self-update
      - run: bash .ci/check_clone

  export:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            cache: ~/AppData/Local/starmarch
            unpack: 7z x dist/*.zip
            game: starmarch.exe
          - os: macos-latest
            cache: ~/Library/Caches/starmarch
            unpack: tar -xzf dist/*.tar.gz
            game: Starmarch.app/Contents/MacOS/starmarch
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: ${{ matrix.cache }}
          key: godot-${{ runner.os }}-${{ hashFiles('rust/xtask/src/godot/official.rs') }}
      - run: cargo xtask export
      - name: Have the export play itself
        run: |
          ${{ matrix.unpack }}
          source .ci/autoplay.sh
          check_autoplay target ./starmarch-*/${{ matrix.game }}
      - run: cargo xtask kit
      - uses: actions/upload-artifact@v4
        with:
          name: starmarch-${{ runner.os }}
          path: dist
