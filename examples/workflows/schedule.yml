# Runs every suite once a week, to see whether the provider's model has drifted. Cached responses fail it.
name: Prompt drift
on:
  schedule:
    - cron: "17 5 * * 1"
permissions: {}
jobs:
  promptflow:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # last week's results
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Run the evals
        continue-on-error: true
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: ./evals/run --no-cache --output evals/out/support.json
      - uses: actions/upload-artifact@v7
        with:
          name: promptflow-results
          path: evals/out
      - uses: OWNER/promptflow@v0.1.0
        with:
          only: gate
