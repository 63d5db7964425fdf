# What can break while the repository stands still, and what is too slow for every push.
name: Weekly

on:
  schedule:
    - cron: "23 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  CPU_TORCH: https://download.pytorch.org/whl/cpu

jobs:
  locked:
    name: ${{ matrix.command }} (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, command: audit }
          - { os: macos-latest, command: audit }
          - { os: windows-latest, command: audit }
          - { os: ubuntu-latest, command: audit --solved --seed 1 --redraw }
          - { os: ubuntu-latest, command: audit --core --seed 2 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python start.py ${{ matrix.command }}

  newest:
    name: The newest dependency versions
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - name: Install without the lock file
        id: install
        run: |
          python -m pip install --no-deps --index-url "$CPU_TORCH" torch
          python -m pip install --editable '.[dev,docs,laptop]'
          python -m playwright install --with-deps chromium
          python -m pip freeze
      - run: python -m generator audit
      - name: Every test, with a browser and a real model
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: python -m pytest -n 2 -m ''

  elsewhere:
    name: Outside the checkout (${{ matrix.check }})
    strategy:
      fail-fast: false
      matrix:
        check: [colab, package]
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0 # pip installs from this clone by a git URL
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13" # Colab's
      - run: |
          python -m pip install -c constraints.txt --no-deps --index-url "$CPU_TORCH" torch
          python -m pip install -c constraints.txt --editable .
      - run: python -m benchmarks.${{ matrix.check }}

  alfworld:
    name: A game on the ALFWorld engine
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: |
          python -m pip install -c constraints.txt --no-deps --index-url "$CPU_TORCH" torch
          python -m pip install -c constraints.txt --editable '.[agents,dev]'
      - name: Make sure that the games will not be skipped
        run: python -c 'import alfworld'
      - run: python -m pytest tests/library/test_alfworld.py

  links:
    name: Outside links
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: lycheeverse/lychee-action@v2
        with:
          args: >-
            --config .github/lychee.toml
            '*.md' 'docs/**/*.md' 'notebooks/**/*.ipynb'
