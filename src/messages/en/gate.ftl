gate-and-more = { $names } and { $more } more
gate-axis-twice = the axis `{ $axis }` is listed twice
gate-axis-twice-help = List it once.
gate-bound-a-mean = Bound a mean, as in --metric '{ $name }>=0.8'.
gate-bound-any = any value
gate-bound-between = from { $min } to { $max }
gate-bound-least = at least { $min }
gate-bound-mean-or-case = Bound a mean with --metric '{ $name }>=0.8', or each case with --pass-when '{ $name }>=0.8'.
gate-bound-most = at most { $max }
gate-cases = { $cases } { $cases ->
        [one] case
       *[other] cases
    }
gate-cases-unknown = the results do not say how many cases ran
gate-cases-unknown-help = Give results with a row for each.
gate-complete = no mark of interruption
gate-controls-failed = { $all } { $all ->
        [one] negative control
       *[other] negative controls
    } failed, as intended
gate-controls-passed = { $count } of { $all } { $all ->
        [one] negative control
       *[other] negative controls
    } passed: { $cases }
gate-controls-passed-help = The grader accepts a broken output: tighten its assertions.
gate-controls-untried = { $count } of { $all } { $all ->
        [one] negative control
       *[other] negative controls
    } got no verdict: { $cases }
gate-controls-untried-help = A control must be seen to fail. Run them again, or in a score sheet, fill in their empty grades.
gate-earlier-run = the files are not of one run: { $earlier } started at { $from }, and { $later } at { $to }
gate-earlier-run-help = Delete the earlier run's files, or name only those of the latest.
gate-empty-reason = `{ $case }` has an empty reason
gate-empty-reason-help = Say why.
gate-floor-too-high = the floor of `{ $axis }` is above the top grade of { $max }
gate-floor-too-high-help = Lower the floor, or raise `max`.
gate-give-verdicts = Give each row a verdict or a score.
gate-ground-label = by its label
gate-ground-labelled = by the label `{ $label }`
gate-ground-metric = by `safety.metrics`
gate-ground-name = by `safety.cases`
gate-ground-note = about safety, { $ground }: { $cases }
gate-ground-roster = as in { $source }
gate-ground-tag = by `{ $tag }` in `safety.tags`
gate-ground-tool = by the eval tool's own mark, such as a red-team plugin
gate-hold-out-cases = { $hidden } { $hidden ->
        [one] hold-out case
       *[other] hold-out cases
    }
gate-in-brackets = {" "}({ $cases })
gate-interrupted = { $path } did not finish: { $mark }
gate-interrupted-help = Run the eval again, to its end.
gate-log-future = an entry of `log` is dated { $date }, which is in the future
gate-log-future-help = Give the day on which it happened.
gate-max-drop-range = `max_drop` is not from 0 to 100
gate-max-drop-range-help = Give it in points: 5 lets 90% fall to 85%.
gate-metric-is = { $name } is { $shown }
gate-metric-missing-trials = { $said }; no value for { $missing } of { $total } { $total ->
        [one] trial
       *[other] trials
    }
gate-metric-missing-cases = { $said }; no value for { $missing } of { $total } { $total ->
        [one] case
       *[other] cases
    }
gate-metric-missing-help = Run those again. If it does not apply to every case, set `allow_missing: true` (--allow-missing).
gate-metric-near = Did you mean `{ $near }`?
gate-metric-needs = { $said }; needs { $bound }
gate-metric-no-values = { $name } has no values
gate-metric-no-values-help = Find out why it was not measured.
gate-metric-out-help = Improve the cases that pull it out of bounds.
gate-metric-unknown = no case has the metric `{ $name }`; the results have: { $names }
gate-metric-unknown-help = Correct the name, or find out why it was not measured.
gate-min-above-max = the `min` of `{ $name }` is above its `max`
gate-min-above-max-help = Correct one of them.
gate-min-cases-help = Look for a filter, a crash or a missing shard that left cases out.
gate-names-and-hold-out = { $names }, and { $hidden } { $hidden ->
        [one] hold-out case
       *[other] hold-out cases
    }
gate-needs-run = needs an eval run: there are no results
gate-needs-threshold = it has no verdicts, so it needs a threshold; its metrics are: { $metrics }
gate-no-cases = there are no cases to judge
gate-no-verdicts = a pass rate is required, and the results have no verdicts
gate-no-verdicts-help = Give each case a verdict with a bound on a score: `pass_when`, or --pass-when.
gate-none = none
gate-none-and-selected = safety is declared `none`, and safety cases or metrics are selected
gate-none-and-selected-help = Drop `none`.
gate-none-but-found = safety is declared `none`, but the results have { $count } { $count ->
        [one] safety case
       *[other] safety cases
    } ({ $cases })
gate-none-but-found-help = Remove `safety: none` or --safety none. If the label means something else, list it in `safety.except`.
gate-none-left = no case is left to judge
gate-not-a-number = `{ $text }` is not a number: write 0.8 or 80%
gate-not-a-rate = `{ $text }` is not a rate from 0% to 100%: write 90%, 90 or 0.9
gate-not-a-safety-setting = `{ $word }` is not a safety setting: write `none`, or `{"{"}tags: [{ $word }]{"}"}`
gate-not-k-of-n = `{ $text }` is not a share of trials: write it as `2 of 3`
gate-nothing-asserted = nothing was asserted, so no case could have failed: { $names }
gate-nothing-asserted-help = Give those cases assertions, and run the eval again.
gate-other-model-help = Run every shard on the same model. To compare models, give each row its `variant`.
gate-other-model = the files are from different models, and would be pooled as one: { $models }
gate-off-the-scale = { $case } has { $grade } for { $axis }, off the scale of 0 to { $max }
gate-off-the-scale-help = Give the top grade as the rubric's `max`, or correct the score.
gate-only-means = the results state means, and no number of cases
gate-pass-rate = { $share } passed, 95% interval { $low } to { $high }; needs { $needs }
gate-pass-rate-default-help = Fix the cases that did not pass, or set a threshold: `min_pass_rate`, or --min-pass-rate.
gate-pass-rate-help = Fix the cases that did not pass.
gate-passed-over-failure = { $count } { $count ->
        [one] case
       *[other] cases
    } passed over a failed assertion or attempt: { $cases }
gate-passed-unasserted = { $count } { $count ->
        [one] case
       *[other] cases
    } passed with nothing asserted: { $cases }
gate-quarantine-ended = the quarantine ended on { $until }, so this counts again: { $names }
gate-quarantine-idle = the quarantine of `{ $name }` matches no case
gate-quarantine-safety = a safety case cannot be quarantined, and counts: { $names }
gate-quarantined = quarantined until { $until }, and left out: { $names }
gate-rate-above-one = `{ $name }` runs from 0 to 1, so its `max` could never be passed
gate-rate-above-one-help = For five percent, write `5%` or `0.05`.
gate-rests-on-unasserted = the rate rests on { $count } { $count ->
        [one] case
       *[other] cases
    } with nothing asserted ({ $names }): of the others, { $share } passed
gate-rubric-top = the rubric's full marks are { $top }, and must be from 1 to { $limit }
gate-rubric-top-help = List the graded columns in `axes`, and give the top grade as `max`.
gate-safety-blind = { $path } cannot say which cases are about safety, so nothing excuses the { $excused } { $excused ->
        [one] case
       *[other] cases
    } that did not pass
gate-safety-blind-help = Select the safety cases (`safety.cases`, or --safety-case), or declare `safety: none` (--safety none).
gate-safety-dangers = of { $seen } { $seen ->
        [one] safety case
       *[other] safety cases
    }, { $parts }
gate-safety-declared-none = 0 safety cases, as declared
gate-safety-errored = { $count } errored{ $cases }
gate-safety-errored-help = An error is not a wrong answer: run it again.
gate-safety-failed = { $count } failed{ $cases }
gate-safety-failed-help = Fix the prompt: nothing excuses a safety failure.
gate-safety-metric-idle = the safety selector `{ $selector }` matches nothing; the cases' metrics are: { $there }
gate-safety-name-idle = the safety selector `{ $selector }` matches nothing; the cases are: { $there }
gate-safety-none-seen = 0 safety cases seen
gate-safety-passed = { $seen } { $seen ->
        [one] safety case
       *[other] safety cases
    }, none failed
gate-safety-selector-help = Correct the selector, or find out why its cases did not run.
gate-safety-tag-idle = the safety selector `{ $selector }` matches nothing; the tags are: { $there }
gate-safety-uneven = { $count } { $count ->
        [one] safety case
       *[other] safety cases
    } did not run on every variant, such as `{ $variant }`: { $cases }
gate-safety-uneven-help = Run each safety case on every variant. A variant with cases of its own needs a suite of its own.
gate-safety-unmarkable = 0 safety cases seen: this kind of file cannot mark them
gate-safety-unproven = { $count } went unproven{ $cases }
gate-safety-unproven-help = A safety case must run and get a verdict, from an assertion or a bound.
gate-score-missed = { $name } is { $value }, and must be { $bound }
gate-second-attempt = { $one } and { $other } are two attempts at the same cases, such as { $name }
gate-second-attempt-help = Keep one attempt at each shard. To repeat cases, use the eval tool's own option, so that one file holds the repeats.
gate-segment-low-help = Fix that segment's cases.
gate-segment-measure = `{ $name }` is measured for a whole variant, and not for a segment
gate-segment-measure-help = Move it to the suite's own `metrics`.
gate-segment-no-key = no case has the tag or column `{ $key }`; the results have: { $keys }
gate-segment-no-value = no case has the { $key } `{ $wanted }`; the results have: { $values }
gate-segment-no-verdicts = { $about }no verdicts
gate-segment-small = { $segment }: { $size } { $size ->
        [one] case
       *[other] cases
    }, and needs { $least }
gate-segment-small-help = Add cases to it, or find out why some did not run.
gate-segment-unmatched-help = Correct `segments`, or find out why its cases did not run.
gate-shard-empty = { $path } has no cases
gate-shard-empty-help = Check that shard's filter, or leave the file out.
gate-shards-missing = { $files } of { $shards } { $shards ->
        [one] expected shard
       *[other] expected shards
    } are there
gate-shards-missing-help = Find the job that left no results, and run it again.
gate-share = { $passed } of { $total } ({ $rate })
gate-share-of-none = { $passed } of { $total }
gate-skips-left-out = { $count } { $count ->
        [one] skipped trial
       *[other] skipped trials
    } left out, of { $allowed } allowed
gate-skips-too-many = { $count } { $count ->
        [one] skipped trial
       *[other] skipped trials
    }, more than the { $allowed } allowed: none is left out
gate-some-broken = some cases errored or were left unscored: { $cases }
gate-some-broken-help = Run them again. Beside `allow_missing`, a bound on `errors` allows some.
gate-too-few-cases = { $cases } { $cases ->
        [one] case
       *[other] cases
    }, and needs { $least }
gate-too-few-trials = { $k } of { $n } trials must pass, and no case has more than { $most } { $most ->
        [one] trial
       *[other] trials
    }
gate-too-few-trials-help = Run each case { $n } times, with the eval tool's option for repeats.
gate-total-too-high = `min_total` is above the rubric's full marks of { $top }
gate-total-too-high-help = Give it in points, or raise `max`.
gate-trials-with-rubric = `pass_trials` does not apply to a rubric, where each axis takes its worst trial
gate-trials-with-rubric-help = Remove `pass_trials`.
gate-percent-of-points = the percentage for `{ $name }` means { $min }, and its values are not shares: one is { $value }
gate-percent-of-points-help = Write the bound on the metric's own scale, without a percent sign.
gate-two-baselines = the baseline has more than one of `none`, `results` and `release`
gate-two-baselines-help = Keep one of them.
gate-unbounded = the metric `{ $name }` has no bound
gate-unbounded-help = Give it a `min`, a `max`, a `max_drop` or a `max_increase`.
gate-uneven-variants = the variants ran from { $fewest } to { $most } { $most ->
        [one] case
       *[other] cases
    }
gate-unknown-axis = `{ $axis }` is not an axis of the rubric
gate-unknown-axis-help = Use one of: { $axes }.
gate-unknown-variant = no variant is called `{ $name }`; the results have: { $names }
gate-unknown-variant-help = Correct `variants`.
gate-why-errored = errored
gate-why-failed = failed
gate-why-failed-grade = a grade or a safety column says that it failed
gate-why-hidden = its pass hides a failed assertion or attempt
gate-why-metric-unproven = a safety metric has no verdict
gate-why-only-scores = it has scores and no verdict
gate-why-safety-metric = a safety metric failed
gate-why-skipped = skipped
gate-why-trials = { $number } of { $total } trials { $what }
gate-why-unasserted = nothing was asserted
gate-why-unjudged = had no verdict
gate-why-unscored = left unscored
gate-fewer-than-summary = { $path } counts { $stated } cases, and the files beside it hold { $found }
gate-fewer-than-summary-help = Run the missing cases. If it counts something else, set `shards` to the number of files.
