# Spreads a folder of recordings over four machines. Make `replay` the required check.
# Copy to .github/workflows/, and replace OWNER with the account that you get Reprise from.
name: Replay
on: pull_request
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4] # No more than there are recordings: an empty shard fails.
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          fetch-depth: 2
          persist-credentials: false
      - uses: OWNER/reprise/packaging/action@v0.1.0
        with:
          recordings: recordings
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}

  replay:
    needs: shard
    if: always() # GitHub counts a skipped check as passed.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: OWNER/reprise/packaging/action@v0.1.0
        with:
          merge: true
