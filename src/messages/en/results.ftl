results-future = the run is dated { $date }, which is in the future
results-future-help = Correct the clock or the date that the runner writes, and run the eval again.
results-bare-numbers = these scores are numbers, and nothing says what passes: { $names }
results-bare-numbers-help = Say what each trial must reach, as in --pass-when { $bound }, or bound the mean with --metric.
results-grade-word = `{ $name }` is "{ $word }", and nothing says whether that passes
results-grade-word-help = Say so with --pass-word { $word } or --fail-word { $word }. If the column is no grade, give --column tags={ $name }. In a suite, these are `pass`, `fail` and `tags` under `columns`.
results-either-way = `{ $name }` is named after a fault, so true could be a pass or a failure
results-either-way-help = If true is the fault, give --pass-when { $low }. If it is a pass, give --pass-when { $high }.
results-pooled = one case ran with different values of { $names }, and one's results could hide the other's
results-pooled-help = Give --column variant={ $name } to judge each by itself, or remove that column if they are repeats.
results-eval-empty = the eval { $name } ran no case
results-variant-lacks-cases = { $name } has graded runs for { $found } of the { $stated } evals
results-limited-help = Run it without --limit. If the limit is meant, say how many documents are enough with `min_cases` (--min-cases).
results-grade-column-help = Give --column verdict={ $name }, and --pass-word for each word that passes. If the column is no grade, give --column tags={ $name }.
results-blank-metric = `{ $name }` is blank for a safety case, and a number for other cases
results-blank-metric-help = Score that case again. If the column is no metric, or does not apply to that case, give --column tags={ $name }.
results-which-todo = the file has a todo, and does not say which of the tests that took no time it is
results-which-todo-help = Replace `test.todo` with `test.skip` and an empty function, which jest-junit marks as skipped.
results-unnamed-file = a file of tests
results-hook-failed = { $name } failed outside its tests, as in `afterAll`
results-never-ran = some tests of { $name } never ran, as after --bail or when a worker dies
results-lacks-trials = the file states { $stated } { $stated ->
        [one] trial
       *[other] trials
    }, and holds { $found }
results-lacks-failures = the file states that { $stated } did not pass, and its rows show { $found }
results-same-file = the file { $path } is the same, and counts once
results-archives-nested = archives are nested over the limit of { $limit } levels
results-unpack-help = Unpack it, and give the files.
results-archive-empty = the archive holds no results
results-archive-empty-help = Check what the eval job uploads.
results-other-members = passed over { $count } other { $count ->
        [one] file
       *[other] files
    } in { $archive }, such as { $name }
results-record-too-large = one record is over the limit of { $limit } MB
results-record-too-large-help = Leave images and other large data out of the results.
results-too-deep = the nesting is over the limit of { $limit } levels
results-too-deep-help = Give the file as the eval tool wrote it.
results-over-limit = { $what } are over the limit of { $limit }
results-over-limit-help = Split the file, or leave some out.
results-damaged-help = The file is damaged or was cut short. Download it again, or rerun the eval.
results-unreadable = cannot be read: { $error }
results-not-utf8 = the text is not UTF-8
results-save-utf8-help = Save the file as UTF-8.
results-encoding-help = Save it as CSV UTF-8 or xlsx, or set `encoding: shift_jis` (or its own encoding) in the suite.
results-no-scratch = a temporary file cannot be used: { $error }
results-no-scratch-help = Free some space, or point TMPDIR at a folder that has it.
results-device = this is a device, not a file of results
results-give-file-help = Save the results to a file, and give that.
results-pipe-too-large = the pipe is over the limit of { $limit } GB
results-progress = Reading { $path }
results-empty = the file is empty
results-empty-help = Check that the eval ran, and had cases to run.
results-packed = the file is compressed, or in a binary format that promptflow does not read
results-packed-help = Unpack it, or export it as JSON, CSV or xlsx. If it holds no results, move it away from them.
results-unpacks-too-large = it unpacks to { $size } MB, over the limit of { $limit } MB
results-unpacks-too-large-help = If you trust it, unpack it or export it as JSON or CSV, and give that.
results-zip-index = the zip archive has lost its index
results-zip-unreadable = the zip archive cannot be read: { $error }
results-expected-object = expected an object here
results-expected-mark = expected `{ $mark }` here
results-more-follows = more follows the JSON document
results-more-follows-help = Give each run as a file of its own.
results-cut-short = the file ends in the middle of its { $format }
results-correct-value-help = Correct the value at this place.
results-invalid = the { $format } is not valid: { $cause }
results-unknown-encoding = unknown encoding `{ $label }`
results-unknown-encoding-help = Use a name such as `shift_jis`.
results-too-many-cells = the row is over the limit of { $limit } cells
results-too-many-cells-help = Check the file's line breaks.
results-open-quote = a quote opens in this row, and never closes
results-row-width = the row has { $cells } { $cells ->
        [one] cell
       *[other] cells
    }, and the header has { $width }
results-row-width-help = Check that the file was not cut short, and that cells which hold the separator are quoted.
results-two-columns = two columns are named `{ $name }`
results-two-columns-help = Rename one.
results-comment = the file starts with a comment or a code fence
results-comment-help = Remove it.
results-eval-broke = the eval { $name } ended in an error
results-eval-unscored = the eval { $name } has no scores
results-tasks-raised = { $count } { $count ->
        [one] task
       *[other] tasks
    } of the eval { $name } raised an error, so it has no scores
results-no-mean = { $name } has no value
results-lowest-mean = the summaries give no counts, so a score of several evals is the lowest of them
results-pages-remain = the last page has a cursor, so more events remain: save every page to this file, up to the empty one
results-pages-order = a trace is spread over pages that lie far apart: save the pages in the order in which they were fetched
results-no-root-span = a trace lacks its root span
results-lacks-cases = the file lists { $stated } { $stated ->
        [one] case
       *[other] cases
    }, and holds { $found }
results-skill-baseline = { $baseline } is what the skill is compared with: to judge only the skill, give --variant { $tested }
results-no-last-line = it has no `{ $line }` line
results-probe-missing = the probe { $probe } was selected and never ran, as when it fails to load
results-detectors = the attempt's detectors
results-row-metrics = the row's metrics
results-suite-tags = the test suite's tags
results-lacks-key = the row has no `{ $key }`
results-lacks-part = the file has no `{ $name }`
results-invalidated = some of its samples were invalidated
results-never-ended = the run started and never ended
results-status = its status is { $status }
results-no-samples = the log has no samples, so each case is one trial with the reduced score of its epochs
results-samples-unfinished = { $count } { $count ->
        [one] sample
       *[other] samples
    } did not complete
results-limited = { $task } was limited to { $used } of its { $all } documents
results-unknown-version = version { $version } of the format is not known
results-upgrade-help = Upgrade promptflow.
results-own-version-help = Upgrade promptflow, or write "promptflow": 1.
results-unknown-status = the status `{ $status }` is not known
results-unknown-status-help = Write PASS, FAIL or ERROR.
results-appended-run = it holds more than one run, as when a runner appends to its file
results-surplus-trials = the run planned { $stated } { $stated ->
        [one] trial
       *[other] trials
    }, and the file holds { $found }, as when a runner appends to its file
results-header-help = Correct the line about the run.
results-no-start = `started` does not give the time of the run
results-no-start-help = Write it as "started": "2027-01-31T09:00:00Z".
results-unknown-key = unknown key `{ $key }`
results-unknown-key-help = Put data of your own under `tags`.
results-near-help = Did you mean `{ $near }`?
results-no-case-help = Add "case": "its id".
results-boolean-help = Write true or false.
results-number-help = Write a number with no thousands separator, or leave it empty.
results-object-help = Write an object.
results-score-help = Write a number, true, false or null.
results-verdict-help = Write pass, fail, error, skip, true or false.
results-nested-testcase = one testcase is inside another
results-late-property = a long test suite has its properties after its tests
results-late-property-help = Put them first, as JUnit's schema has it.
results-not-loaded = { $name } failed before any of its tests ran
results-late-reruns = the suite { $name } has reruns among more than { $limit } tests, which cannot be told from its tests: split it
results-module-skipped = pytest skipped all of { $name } without listing its tests: make it run, leave it out with --ignore, or set `allow_skips`
results-nameless-test = a test has no name, as when pytest is interrupted
results-pytest-crashed = pytest stopped on an internal error
results-subtests = { $name } counts { $stated } tests and lists { $found }; the others passed, as subtests do
results-blank-id-help = Fill it in, or remove the row.
results-verdict-word-help = Say what it means with --pass-word { $word } or --fail-word { $word } (`pass` and `fail` under `columns`). A column of scores needs --pass-when.
results-says = its `{ $key }` is { $value }
results-says-otherwise = every row passed, and yet its `{ $key }` shows a failure or a case that did not run
results-advice-score = `{ $name }` is a number, so it needs a threshold. This one takes full marks; lower it to what you accept:
results-advice-none = No column looks like a verdict or a score. If one is, name it, as in --column { $example } --pass-word WORD. If the file holds only outputs, grade them with `promptflow grade`.
results-advice-error = Some rows that passed also have `{ $name }`. This counts them as errors; if it is only a remark, write reason in place of error:
results-advice-checks = If a case passes when all of these checks do, blanks aside, run this. Otherwise name the one that decides, as --column verdict=NAME:
results-advice-choice = Several columns could be the verdict. If this is the one, run it; otherwise name another, or give each as --column checks=NAME if all must pass:
results-advice-verdict = If this says rightly which rows passed, run it:
results-advice-config = Or add this to the suite in promptflow.yaml:
results-not-plain = it is not plain which rows passed; the columns are { $columns }
results-kind-numbers = { $least } to { $most }
results-kind-text = text
results-kind-list = list
results-list-left = the list `{ $path }` has no verdicts of single cases, and was not read
results-columns-taken = read with these columns: { $columns }
results-wrong-value = `{ $column }` is { $value }
results-its-columns-help = Its columns are: { $columns }.
results-no-column = there is no column `{ $name }`
results-unknown = these are not the results of any known eval tool, nor a table of cases or means
results-unknown-help = Give a tool's results, or JSON, JSONL or CSV with a row for each case, as in {"{"}"id": "refund", "passed": true{"}"}. A graded sheet needs the suite's `rubric`.
results-advice-belied = A row passed, and another column speaks against it. This heeds that column too; if it has no bearing, give only the verdict:
results-own-report = is a report that promptflow wrote, and holds no results
results-own-report-help = Delete it, and write reports outside the folder of results.
