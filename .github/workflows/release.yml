# On a tag: tests on each system, and attaches the wheels, the source and plain binaries to its release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, wheels: linux source }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, wheels: arm }
          - { runner: macos-15, target: aarch64-apple-darwin, wheels: native }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, wheels: native }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, wheels: native }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-python@v7
        with: { python-version: "3.12" }
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - run: rustup toolchain install stable --profile minimal && rustup default stable

      - run: cargo test --locked
      - run: .ci/wheels ${{ matrix.wheels }}
      - name: Test the wheel
        run: |
          python -m pip install target/wheels/*.whl pytest duckdb pandas polars pyarrow
          python -m pytest
      - name: Check a right solution in each language that every runner has
        run: lockfit check --budget 5 tests/check/solutions/right/*.{py,js,ts,java,cpp}

      - name: Build the plain binary
        run: |
          # Linked statically, it needs neither a recent glibc nor Microsoft's runtime.
          TARGET=${TARGET/linux-gnu/linux-musl}
          if [[ $RUNNER_OS == Windows ]]; then export RUSTFLAGS=-Ctarget-feature=+crt-static; fi
          rustup target add "$TARGET"
          cargo install --locked --path . --target "$TARGET" --root plain
          plain/bin/lockfit check --budget 5 tests/check/solutions/right/textbook.py
          cp LICENSE-* plain/bin
          .ci/notices "$TARGET" cli >plain/bin/LICENSE-THIRD-PARTY
          tar -czf "target/wheels/lockfit-$TARGET.tar.gz" -C plain/bin .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/wheels/*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with: { path: files, merge-multiple: true }
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" files/*
