name: Prompts
on: [pull_request, merge_group]
permissions:
  contents: read
  pull-requests: write # the comment
  actions: read # the baseline's results
jobs:
  promptflow:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
