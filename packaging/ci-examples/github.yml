# Copy to .github/workflows/, and replace OWNER with the account that you get Reprise from.
name: Replay
on: pull_request
permissions:
  contents: read

jobs:
  replay:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          fetch-depth: 2 # With the base commit, edited baselines are found without a token.
          persist-credentials: false
      - uses: OWNER/reprise/packaging/action@v0.1.0
        with:
          recordings: recordings/base.mcap
