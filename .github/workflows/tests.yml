name: tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # tox.ini is the one list of rows. The weekly run, and one started by hand, add the slow ones.
  rows:
    runs-on: ubuntu-latest
    outputs:
      rows: ${{ steps.list.outputs.rows }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - id: list
        env:
          FULL: ${{ github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' }}
        run: |
          uv tool install tox --with tox-uv
          tox list --no-desc -d > rows.txt
          if [ "$FULL" = true ]; then tox list --no-desc -m full >> rows.txt; fi
          echo "rows=$(jq -cRn '[inputs]' < rows.txt)" >> "$GITHUB_OUTPUT"

  tox:
    needs: rows
    name: ${{ matrix.row }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        row: ${{ fromJSON(needs.rows.outputs.rows) }}
    env:
      ROW: ${{ matrix.row }}
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: |
          sudo apt-get update -qq
          xargs sudo apt-get install -y -qq < .ci/system-packages.txt
      - if: matrix.row == 'full-windows'
        run: sudo apt-get install -y -qq --no-install-recommends wine wine64
      - if: matrix.row == 'full-windows'
        uses: mamba-org/setup-micromamba@v2
      - run: uv tool install tox --with tox-uv
      - run: xvfb-run -a tox run -e "$ROW"

  other-systems:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      # Tests compare stored files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -e ".[test]"
      - run: pytest -n auto
