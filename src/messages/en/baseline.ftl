## The pass rate

baseline-cost-runaway-help = If that is intended, give the suite a limit of its own: `metrics: {"{"}cost: {"{"}max_increase: { $percent }%{"}}"}`, or a bound such as --metric 'cost_mean<=AMOUNT'.
baseline-cost-runaway = the cost of a trial rose from { $from } to { $to }, which is { $times } times the baseline's
baseline-dropped = missing: { $count ->
        [one] 1 case
       *[other] { $count } cases
    } of { $record }{ $failing ->
        [0] {""}
       *[other] , { $failing } of them failing there
    }: { $names }
baseline-limit-out-of-reach = { $moved }, and no score from 0 to 1 can fall by its `max_drop` of { $limit }
baseline-rate-fell = the pass rate fell from { $from } to { $to }
baseline-rate-stayed = the pass rate stayed at { $to }
baseline-rate-rose = the pass rate rose from { $from } to { $to }
baseline-rate-in-common = { $moved } on the { $cases ->
        [one] one case
       *[other] { $cases } cases
    } in common
baseline-rate-real = { $moved }, which is more than noise ({ $p })
baseline-rate-fewer-trials = { $moved }, but fewer trials passed, by more than noise ({ $p })
baseline-rate-chance = { $moved }, which could be chance ({ $p }); { $breaks ->
        [one] one more broken case
       *[other] { $breaks } more broken cases
    } would have ruled that out
baseline-rate-level = { $moved }; it would take { $breaks ->
        [one] one broken case
       *[other] { $breaks } broken cases
    } to tell a real drop from chance
baseline-rate-too-few = { $moved }; there are too few cases to tell a real drop from chance
baseline-rate-only-accepted = { $moved }; apart from { $accepted ->
        [one] one accepted regression
       *[other] { $accepted } accepted regressions
    }, it did not drop
baseline-rate-chance-beside-accepted = { $moved }; apart from { $accepted ->
        [one] one accepted regression
       *[other] { $accepted } accepted regressions
    }, the drop could be chance ({ $p })
baseline-rate-real-beside-accepted = { $moved }; even apart from { $accepted ->
        [one] one accepted regression
       *[other] { $accepted } accepted regressions
    }, the drop is more than noise ({ $p })
baseline-over-max-drop = the pass rate dropped { $drop } points, and may drop { $cap }
baseline-over-max-regressed = { $count ->
        [one] 1 case
       *[other] { $count } cases
    } regressed, and { $cap } may
baseline-regression-help = Fix the cases that regressed. If one is a price worth paying, name it in the suite: `baseline: {"{"}accepted: [{"{"}case: NAME, reason: WHY{"}"}]{"}"}`.
baseline-no-verdicts = there are no verdicts to compare, so no drop was tested
baseline-only-scores = there are no verdicts, so only the scores were compared

## Scores, cost, tokens and latency

baseline-score-fell = { $metric } fell from { $from } to { $to }
baseline-score-stayed = { $metric } stayed at { $to }
baseline-score-rose = { $metric } rose from { $from } to { $to }
baseline-score-worse = { $moved }, which is more than noise: { $worse } of { $cases } cases got worse ({ $p })
baseline-score-worse-help = Fix the cases whose score got worse. If the change is intended, name them under `baseline.accepted`, or set the metric's `min_change` above it.
baseline-score-chance = { $moved }, which could be chance ({ $p })
baseline-score-slight = { $moved }, which is too little to count (under { $least })
baseline-score-within-limit = { $moved }, within its `{ $setting }` of { $limit }
baseline-score-over-limit = { $moved }: by { $by }, where its `{ $setting }` is { $limit }
baseline-score-over-limit-help = Find what in the change moved it. If that is intended, raise its `{ $setting }`.
baseline-score-absent = { $metric } has no value in both runs, so the limit on its change was not applied
baseline-score-no-direction = { $metric } has both a `min` and a `max`, so its change was not tested; a `max_drop` or `max_increase` says which way is worse
baseline-usage-grew = { $metric } is { $times } times the baseline's; to limit that, set `metrics: {"{"}{ $kind }: {"{"}max_increase: 20%{"}}"}`
baseline-nothing-judged = the scores have limits on their change only, and no baseline has them, so nothing was judged
baseline-nothing-judged-help = Give a metric a `min` or a `max` as well, or name a baseline with --baseline.

## Accepted regressions

baseline-accepted-safety = `baseline.accepted` has no effect on a safety case: { $case }
baseline-accepted-idle = `baseline.accepted` names a case that did not regress, so the entry can go: { $case }
baseline-accepted-spent = `baseline.accepted` has already let this case through once, and this is a new regression; to accept it too, give a new reason: { $case }

## The baseline itself

baseline-none-yet = there is no baseline yet, so no drop was measured
baseline-same-run = the baseline is this very run
baseline-renamed-variant = the variant `{ $new }` is compared with the baseline's `{ $old }`
baseline-unfinished = the baseline, { $source }, did not finish
baseline-unfinished-help = Use a whole run as the baseline.
baseline-unrelated = the baseline, { $source }, has no case in common with this run
baseline-unrelated-help = Use a run of the same suite and tool, or start anew with `baseline: none` (--baseline none).
baseline-only-errors = the baseline, { $source }, has only errors and skips
baseline-only-errors-help = Use a run that reached the model as the baseline.
baseline-needs-verdicts = the baseline, { $source }, cannot be compared without verdicts in both runs
baseline-needs-verdicts-help = Give the cases verdicts, with `pass_when`.
baseline-missing = missing: { $count ->
        [one] 1 case
       *[other] { $count } cases
    } of the baseline{ $failing ->
        [0] {""}
       *[other] , { $failing } of them failing there
    }: { $names }
baseline-missing-help = Bring them back, or record why in the suite: `baseline: {"{"}removed: [{"{"}case: NAME, reason: WHY{"}"}]{"}"}`.
baseline-unreadable = the baseline cannot be read: { $error }
baseline-of-base-branch = the base branch's run
baseline-unknown-release = no run is recorded as the release `{ $release }`; the releases are: { $known }
baseline-unknown-release-help = Correct `baseline.release`, or record that run with --release.

## Settings

baseline-bad-limit = `{ $text }` is not a limit on a change: write 0.05 in the metric's own unit, or 5% of the baseline's value
baseline-safety-regression-help = Fix the cases that regressed.
