name: promptflow
description: Decides whether a change to an LLM prompt may merge. Lints prompts, judges eval results and keeps one comment.
branding:
  icon: check-circle
  color: green

inputs:
  working-directory:
    description: The folder to run in. The config is found upward from it, and prompts below it unless the config has `include`.
    default: .
  config:
    description: The config to use, in place of the nearest promptflow.yaml.
  prompts:
    description: Files, folders or globs of prompts, one a line. By default, the project's prompts.
  min-score:
    description: A prompt that scores less fails. By default, the config's, or 70.
  max-tokens:
    description: A prompt with more tokens fails.
  results:
    description: Files, folders or globs of eval results, one a line. By default, each suite's own.
  suite:
    description: The suites of the config to judge, one a line. By default, all that the change calls for.
  min-pass-rate:
    description: The share of cases that must pass, such as 90%. By default, the suite's, or all of them.
  artifact:
    description: The name or pattern of the artifacts that hold the results. On workflow_run, the triggering run's.
  baseline-artifact:
    description: The base branch's artifacts that hold the baseline, or none. By default as artifact, or promptflow-results.
  baseline-workflow:
    description: The workflow file that uploads the baseline, where it is another.
  base:
    description: The revision to compare with, in place of the event's base.
  all:
    description: Whether to judge every prompt and suite, changed or not.
    default: "false"
  only:
    description: The one stage to run, check or gate.
  plan:
    description: Whether to judge nothing, and only set the suites output to those that the change calls for.
    default: "false"
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  comment-key:
    description: Tells this step's comment from another's on the same pull request.
  quote-evals:
    description: Whether the comment, the summary and the annotations may quote the cases' inputs and outputs.
    default: "false"
  reports:
    description: Further reports to write, as FORMAT=FILE, one a line.
  args:
    description: Further arguments for promptflow ci, one a line.
  token:
    description: The token for the comment, reviews and artifacts.
    default: ${{ github.token }}
  releases-url:
    description: Where the releases are, for a mirror. By default, this Action's own repository.

outputs:
  verdict:
    description: passed, failed, or error where nothing could be judged.
    value: ${{ steps.judge.outputs.verdict }}
  prompts:
    description: How many prompts were judged.
    value: ${{ steps.judge.outputs.prompts }}
  failed-prompts:
    description: How many of them failed.
    value: ${{ steps.judge.outputs.failed-prompts }}
  critical-findings:
    description: How many critical findings they have.
    value: ${{ steps.judge.outputs.critical-findings }}
  lowest-score:
    description: The lowest of their scores. Empty where there is none.
    value: ${{ steps.judge.outputs.lowest-score }}
  suites:
    description: The names of the suites that were judged or planned, as a JSON list.
    value: ${{ steps.judge.outputs.suites }}
  lowest-pass-rate:
    description: The lowest of their pass rates, from 0 to 1. Empty where there is none.
    value: ${{ steps.judge.outputs.lowest-pass-rate }}
  safety-failures:
    description: How many safety cases failed.
    value: ${{ steps.judge.outputs.safety-failures }}

runs:
  using: composite
  steps:
    - id: install
      name: Install promptflow
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action/install.sh"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        RELEASES_URL: ${{ inputs.releases-url }}
    - id: judge
      name: Judge the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/run.sh"
      env:
        PROMPTFLOW: ${{ steps.install.outputs.program }}
        GITHUB_TOKEN: ${{ inputs.token }}
        PF_CONFIG: ${{ inputs.config }}
        PF_PROMPTS: ${{ inputs.prompts }}
        PF_MIN_SCORE: ${{ inputs.min-score }}
        PF_MAX_TOKENS: ${{ inputs.max-tokens }}
        PF_RESULTS: ${{ inputs.results }}
        PF_SUITE: ${{ inputs.suite }}
        PF_MIN_PASS_RATE: ${{ inputs.min-pass-rate }}
        PF_ARTIFACT: ${{ inputs.artifact }}
        PF_BASELINE_ARTIFACT: ${{ inputs.baseline-artifact }}
        PF_BASELINE_WORKFLOW: ${{ inputs.baseline-workflow }}
        PF_BASE: ${{ inputs.base }}
        PF_ALL: ${{ inputs.all }}
        PF_ONLY: ${{ inputs.only }}
        PF_PLAN: ${{ inputs.plan }}
        PF_COMMENT: ${{ inputs.comment }}
        PF_COMMENT_KEY: ${{ inputs.comment-key }}
        PF_QUOTE_EVALS: ${{ inputs.quote-evals }}
        PF_REPORTS: ${{ inputs.reports }}
        PF_ARGS: ${{ inputs.args }}
