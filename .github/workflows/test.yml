name: test
on: [push, pull_request]
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy
      - run: rustup default 1.95
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - run: bash .ci/run
        shell: bash
