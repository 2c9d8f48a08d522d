name: Action
on:
  pull_request:
  push:
    branches: [main]
permissions: {}
concurrency:
  group: action-${{ github.ref }}
  cancel-in-progress: true

jobs:
  examples:
    name: Judge the examples on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Pass a sound project
        id: sound
        uses: ./ # zizmor: ignore[self-repository] The checkout is what is being tried.
        with:
          working-directory: examples/project
          all: true
          comment: false
      - name: Fail a flawed prompt
        id: flawed
        uses: ./ # zizmor: ignore[self-repository] The checkout is what is being tried.
        continue-on-error: true
        with:
          prompts: fixtures/flawed
          min-score: 100
          all: true
          only: check
          comment: false
      - name: Check both verdicts
        shell: bash
        env:
          VERDICTS: ${{ steps.sound.outputs.verdict }} ${{ steps.flawed.outputs.verdict }} ${{ steps.flawed.outcome }}
        run: test "$VERDICTS" = "passed failed failure"
