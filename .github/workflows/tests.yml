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
      - run: uv tool install tox --with tox-uv
      - run: xvfb-run -a tox run -e "$ROW"
