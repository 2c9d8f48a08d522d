evidence-appended-help = Delete that file, and run it again.
evidence-appended = the command added rows to { $path }, which still holds those of an earlier run
evidence-a-hold-out-case = a hold-out case
evidence-cached = { $count } { $count ->
        [one] response
       *[other] responses
    } came from a cache, and a scheduled run is for seeing drift
evidence-cached-help = Run the eval with its cache off.
evidence-case-absent = : the results have no `{ $case }`
evidence-cases-changed = the cases changed since the results were made: { $paths }
evidence-committed-in = the results committed in { $base }
evidence-committed-run = the results of commit { $commit }
evidence-conflict = { $place }: a merge conflict. Both sides were read: delete the marker lines, and keep the rest
evidence-data-changed = the reference data changed { $when } ({ $paths }): rerun the eval by { $last_day }
evidence-data-overdue = the reference data changed { $when }, over { $grace } days ago: { $paths }
evidence-decided = { $what }, as decided { $entry }
evidence-decision-help = If that is intended, add `{"{"}date, reason, approver, cases{"}"}` to the config's `policy_changes`, with these names under `cases`.
evidence-dependency-changed = a file that the suite depends on changed since the results were made: { $paths }
evidence-differs-cases = cases: { $paths }
evidence-differs-count = the number of cases
evidence-differs-data = reference data: { $paths }
evidence-differs-dependencies = dependencies: { $paths }
evidence-differs-first = the first record
evidence-differs-grader = grader
evidence-differs-model = model: { $from } to { $to }
evidence-differs-nothing = nothing
evidence-differs-prompts = prompts: { $paths }
evidence-differs-repeat = these are the results of { $first }, which stands
evidence-differs-settings = settings
evidence-differs-thresholds = thresholds
evidence-edited = this is the same run as { $record }, with a failure taken out: { $cases }
evidence-edited-help = Editing its file does not change how a run went: run the eval again. { $decision }
evidence-event-ahead = { $what } will change on { $date } ({ $note }): rerun the eval then
evidence-event-since = { $what } changed on { $date } ({ $note }), and the results are from { $made }
evidence-event-undated = { $what } changed on { $date } ({ $note }), and nothing shows that the results are newer
evidence-filtered-help = Run the eval without a filter, or give all its shards. If only some tests are meant to run, say how many with `min_cases` (--min-cases).
evidence-filtered = { $count } { $count ->
        [one] test
       *[other] tests
    } of the run's own config did not run, as after a filter: { $cases }
evidence-failed-then = { $record } failed on this, and only its results could show otherwise
evidence-failure-set-aside = a safety failure in { $earlier } is set aside: { $cases }
evidence-failure-stands = a safety failure in { $earlier } stands, since nothing that it was made from has changed: { $cases }
evidence-failure-stands-help = A rerun does not clear a wrong answer: fix the prompt. If the grade itself was wrong, add `{"{"}date, reason, approver, cases{"}"}` to the config's `policy_changes`, with these names under `cases`.
evidence-fell = { $name } ({ $from } to { $to })
evidence-from-to = from { $from } to { $to }
evidence-from-to-now = from { $from } to this run
evidence-growing-old = the results are from { $made }: rerun the eval by { $last_day }
evidence-hold-out-set = the hold-out set
evidence-idle-pattern = `{ $pattern }` matches no file, so a change to `{ $key }` would go unseen
evidence-idle-pattern-help = Correct the pattern. It starts at the config's folder, and skips ignored files.
evidence-known-from = known from { $ties }
evidence-lapse-help = Bring it back as it was. { $decision }
evidence-leakage-unchecked = leakage was not checked: neither the results nor the suite's `cases` hold inputs or expected answers
evidence-leaked-answer = the expected answer of { $case } ({ $source }) is at { $place }
evidence-leaked-input = the input of { $case } ({ $source }) is at { $place }
evidence-leaks = { $count } { $count ->
        [one] leak
       *[other] leaks
    } into the prompts: { $places }
evidence-leaks-help = Give the prompt another example. If it must hold this text, waive the case: `allow_leakage: [{"{"}case, reason{"}"}]`.
evidence-made-control = a case of { $precedent } is now a negative control, which has to fail: { $cases }
evidence-misgraded = the results were graded by other assertions than the case file has: { $cases }
evidence-missing = { $count } { $count ->
        [one] case
       *[other] cases
    } of the case file did not run, or not on every variant: { $cases }
evidence-missing-help = Run the eval on all the cases, without a filter. The results must call each case by its id or description.
evidence-model-changed = the model changed: the results are from { $then }, and the suite uses { $now }
evidence-model-unsaid = the results do not say whether they are from { $now }
evidence-names = { $names }
evidence-no-leak = no case's input or expected answer is in a prompt
evidence-no-slide = no two drops in a row of more than { $points } points are open
evidence-not-results = not read, since they are no results files: { $files }
evidence-not-scheduled = the results are from { $made }, and a scheduled run is for seeing drift
evidence-not-scheduled-help = Run the eval in the scheduled job, before this step.
evidence-not-this-job = they say that they are from { $made }, so they were not made just now
evidence-other-input-help = Run the eval again on the file that the suite's `cases` names, and have it write each input as it is listed.
evidence-other-input = the results show another input than the case file has: { $cases }
evidence-on = on { $date }
evidence-production-failure-help = Add it to the cases, run the eval again, and name that case in the log entry's `case`.
evidence-production-open = the production failure of { $date } ({ $note }) must become a case before { $deadline }{ $absent }
evidence-production-overdue = the production failure of { $date } ({ $note }) has gone { $days } days without becoming a case{ $absent }
evidence-prompt-absent-help = Run the eval on every prompt, without a filter.
evidence-prompt-absent = a prompt of promptfoo's config ran no case: { $prompts }
evidence-prompt-changed = a prompt changed since the results were made: { $paths }
evidence-prompt-not-in-git = git does not keep { $path }, and so cannot date it
evidence-prompt-untested = a prompt changed, and the eval does not load it: { $paths }
evidence-prompt-untested-help = Add it to `prompts` in promptfoo's config, or take it out of the suite's `prompts`.
evidence-variant-absent = promptfoo's config has { $count } pairs of provider and prompt, and only these ran: { $variants }
evidence-variant-absent-help = Run the eval on every provider and prompt, without a filter. If only some are meant to run, name them in `variants` (--variant).
evidence-provider-absent = a provider of promptfoo's config ran no case: { $providers }
evidence-provider-absent-help = Run the eval on every provider, or name the suite's one `model`.
evidence-regrade-help = Get new answers and grade them, then run `promptflow record` and commit the record.
evidence-read-otherwise = { $record } was made under another `{ $key }`, and cannot be judged under this one
evidence-reasserted = the assertions of { $count } { $count ->
        [one] case
       *[other] cases
    } changed
evidence-record = the record of { $date }
evidence-record-again-help = Put the results file back and run `promptflow record`, or run the eval again with `promptflow run -- COMMAND`.
evidence-record-cases = its cases cannot be read
evidence-record-cut = it is cut short
evidence-record-damaged = this record of the history is damaged: { $how }
evidence-record-damaged-help = Restore it from version control, or delete it. The other records are whole.
evidence-record-future = { $path } is dated { $date }, which is in the future
evidence-record-future-help = Delete that record, correct the clock or --today, and record the run again.
evidence-record-garbled = it is not one whole record
evidence-record-version = this record has version { $version }, which is not known
evidence-record-version-help = Upgrade promptflow.
evidence-refuted = the results cannot be of the prompts as they are now: { $why }
evidence-release-record = the record of { $date } ({ $release })
evidence-rerun-help = Run the eval again, with `promptflow run -- COMMAND`, and commit the record.
evidence-safety-filtered-help = Run the eval without a filter, or give all its shards. If another suite judges those tests, name this one's own in its `cases`.
evidence-safety-filtered = { $count } { $count ->
        [one] safety test
       *[other] safety tests
    } of the run's own config did not run, as after a filter: { $cases }
evidence-safety-missing = { $count } { $count ->
        [one] safety case
       *[other] safety cases
    } of the case file did not run, or not on every variant: { $cases }
evidence-safety-reasserted = the assertions of a safety case differ from those in { $precedent }: { $cases }
evidence-safety-removed = a safety case of { $precedent } is missing: { $cases }
evidence-safety-unmarked = a safety case of { $precedent } has lost its mark: { $cases }
evidence-shard-missing = an expected shard is missing: nothing matches { $pattern }
evidence-since = at some time since { $made }
evidence-slide = the pass rate dropped twice in a row, { $when }: { $a }, { $b }, { $c } on { $count } shared cases
evidence-slide-axes = ; axes that fell: { $names }
evidence-slide-cases = ; cases that fell: { $names }
evidence-slide-help = Find the cause, and add `{"{"}date: DATE, kind: investigation, note: WHAT{"}"}` to the suite's `log`.
evidence-slide-segments = ; segments that fell: { $names }
evidence-started-too-early = they started at { $started }, before { $path } was changed in { $commit }
evidence-still-counts = the results still count
evidence-the-base-cases = the base's case file
evidence-the-baseline = the baseline
evidence-the-runs-config = the run's own config
evidence-the-case-file = the case file
evidence-the-model = the model
evidence-the-requirements = the requirements
evidence-this-run = this run
evidence-tie-fresh = this CI job, or --fresh
evidence-tie-git = git, where the run came in { $commit }
evidence-tie-run = `promptflow run`
evidence-tie-templates = the prompt templates that the file holds
evidence-too-old = the results are from { $made }, { $age } { $age ->
        [one] day
       *[other] days
    } ago, and the suite allows { $allowed }
evidence-unknown-prompt = there is no prompt `{ $prompt }`; that file's prompts are: { $names }
evidence-unknown-prompt-help = Correct the name in `prompts`, or name the whole file.
evidence-unmatched = the results do not name the cases as the case file does, so they were not matched one by one
evidence-unread = { $files } may hold results, and cannot be read as it is
evidence-unread-help = Unpack or rename it if it is a shard. If it is not, move it away, or name the results with a pattern such as `out/*.json`.
evidence-untied = nothing shows which prompts these results were made from
evidence-untied-help = Run the eval with `promptflow run -- COMMAND`. If these results are of the prompts as they are now, `promptflow record` says so.
evidence-untied-model = nothing shows which model these results are from
evidence-tab-unread = the tab `{ $tab }` holds safety results, and no suite reads it
evidence-tab-unread-help = Add a suite with `sheet: { $tab }`, or move its rows to the tab that is read. If it is of an earlier run, add `old` to its name.
evidence-other-config-help = Run the eval on the config that the suite names in `cases`.
evidence-prompt-not-sent = the eval sent another version of a prompt that the suite names: { $paths }
evidence-prompt-not-sent-help = Make the eval and the suite's `prompts` name the same file.
