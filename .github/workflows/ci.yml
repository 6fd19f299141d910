name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      matrix:
        node: [20, 24]
    # Debian, since .ci/run installs Chromium and nginx from its packages.
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
