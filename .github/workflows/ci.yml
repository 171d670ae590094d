name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Debian's packages as root, and the Slurm check sets a host name of its own.
    container:
      image: rust:1-bookworm
      options: --init --cap-add SYS_ADMIN
    steps:
      - uses: actions/checkout@v6
      - run: rustup component add clippy rustfmt
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  other-platforms:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/other-platforms
