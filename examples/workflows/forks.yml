# A fork's run cannot comment, so this one does it afterwards. The fork's own run still gives the check.
# Add no step that checks out or runs the fork's code: promptflow fetches the change itself, and only reads it.
name: Prompt comment for forks
on:
  workflow_run: # zizmor: ignore[dangerous-triggers]
    workflows: [Prompt evals]
    types: [completed]
permissions: {}
jobs:
  promptflow:
    if: github.event.workflow_run.head_repository.full_name != github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # the comment
      actions: read # the fork's results, and the baseline's
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/promptflow@v0.1.0
        with:
          artifact: promptflow-results
