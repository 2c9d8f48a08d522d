#!/usr/bin/env bash
# Turns the Action's inputs into arguments. They arrive in variables, so none is ever read as shell code.
set -euo pipefail

arguments=(ci)

# Adds each line that is not blank, after a prefix.
add() {
  local line
  while read -r line; do
    line=${line%$'\r'}
    [[ -z $line ]] || arguments+=("$1$line")
  done <<<"$2"
}

# Adds a flag if the named input has the given truth value.
switch() {
  case $2 in
    true | True | TRUE) [[ $3 == false ]] || arguments+=("$4") ;;
    false | False | FALSE) [[ $3 == true ]] || arguments+=("$4") ;;
    *)
      echo "::error::The input $1 must be true or false."
      exit 2
      ;;
  esac
}

add --config= "$PF_CONFIG"
add --prompts= "$PF_PROMPTS"
add --min-score= "$PF_MIN_SCORE"
add --max-tokens= "$PF_MAX_TOKENS"
add --suite= "$PF_SUITE"
add --min-pass-rate= "$PF_MIN_PASS_RATE"
add --artifact= "$PF_ARTIFACT"
add --baseline-artifact= "$PF_BASELINE_ARTIFACT"
add --baseline-workflow= "$PF_BASELINE_WORKFLOW"
add --base= "$PF_BASE"
add --only= "$PF_ONLY"
add --comment-key= "$PF_COMMENT_KEY"
add --report= "$PF_REPORTS"
switch all "$PF_ALL" true --all
switch plan "$PF_PLAN" true --plan
switch comment "$PF_COMMENT" false --no-comment
switch quote-evals "$PF_QUOTE_EVALS" true --quote-evals
add "" "$PF_ARGS"
arguments+=(--)
add "" "$PF_RESULTS"

exec "$PROMPTFLOW" "${arguments[@]}"
