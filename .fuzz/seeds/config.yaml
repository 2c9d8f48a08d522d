version: 1
check:
  min_score: 80
  max_tokens: 40
  tokenizer: cl100k_base
  rules: {filler: "off"}
  overrides: [{paths: ["*.md"], engine: jinja, format: prompty, kind: task}]
  suppress: [{paths: [a.md], rules: [count-mismatch], reason: known, containing: rules}]
gate:
  a:
    min_pass_rate: 50%
    min_cases: 2
    pass_trials: 2 of 3
    pass_when: {accuracy: {min: 1}}
    variants: [m]
    allow_skips: 1
    max_age_days: 20
    model: m
    quarantine: [{case: b, until: 2027-03-01}]
    metrics: {accuracy: {min: 1, allow_missing: true}, latency_p95_ms: {max: 900}}
    safety: {tags: [category=pii], cases: ["a*"], metrics: [logic]}
    segments: {category: {"*": {min_pass_rate: 0.5, min_cases: 1}}}
    baseline: {max_drop: 5, max_regressed: 1, removed: [{case: c, reason: gone}]}
    log:
      - {date: 2027-01-03, kind: production_failure, note: wrong, case: d}
      - {date: 2027-02-01, kind: model_change, note: new}
  b:
    rubric: {axes: [accuracy, logic, reproducibility], max: 3, min_total: 6, min_total_single: 4, floors: {logic: 1}}
