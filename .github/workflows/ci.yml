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

  # These have not been run yet. Windows has only been rehearsed under Wine, by `npm run test:outside`.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: npm ci
      - run: npm test
