# On a push or a pull request: all that a change must pass, and the library on real ARM and macOS.
name: test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-python@v7
        with: { python-version: "3.12" }
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      # A later Rust has later lints, which would fail a change that is not at fault.
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      # As root, since it installs Debian's packages. Ubuntu's chromium is only a snap.
      - run: sudo --preserve-env env "HOME=$HOME" "PATH=$PATH" "CHROMIUM=$(command -v google-chrome)" .ci/run

  library:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked --no-default-features --features check,rayon,serde
