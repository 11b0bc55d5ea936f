name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # With it, `npm test` gets libvterm and the programs that it drives from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends whiptail zsh openssh-server gnupg pinentry-tty bubblewrap busybox-static fonts-noto-color-emoji fonts-wqy-microhei
      - if: runner.os == 'macOS'
        run: brew install newt
      - if: runner.os == 'macOS'
        run: npm test
      - if: runner.os == 'Linux'
        run: node scripts/set-up.js && npx c8 npm test
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check-package
