lint-defect = defect
lint-advice = advice
lint-critical = critical
lint-warning = warning
lint-info = info
lint-criticals = { $count } critical
lint-warnings = { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
lint-infos = { $count } info
lint-tokens = { $count ->
        [one] { $count } token
       *[other] { $count } tokens
    }
lint-capped = { $sum }, capped at { $cap }

## Dimensions

lint-goal = goal
lint-clarity = clarity
lint-output = output
lint-structure = structure
lint-consistency = consistency
lint-efficiency = efficiency
lint-security = security
lint-privacy = privacy

## Why a prompt fails

lint-fails-critical = { $count ->
        [one] { $count } critical finding
       *[other] { $count } critical findings
    }
lint-fails-score = score { $score } is under { $least }
lint-fails-tokens = { $tokens } tokens are over { $most }
lint-fails-score-drop = score fell from { $before } to { $after }, by over { $most }
lint-fails-lost-partial = it still includes { $name }, whose file is gone: restore it or correct the include
lint-fails-token-growth = tokens grew from { $before } to { $after }, by over { $most }%

## token-budget

lint-over-budget = The prompt has { $tokens } tokens, { $excess } over its budget of { $budget }
lint-heaviest = { $message }; the heaviest sections are { $sections }
lint-opening = the opening
lint-system-message = the system message
lint-user-message = a user message
lint-assistant-message = an assistant message
lint-tool-message = a tool message

## Settings and suppression

lint-score-too-high = a score is at most 100, not { $score }
lint-not-a-percentage = expected a percentage, such as `20%`
lint-needs-reason = { $help } A critical finding is suppressed only with a reason.
lint-unused-no-rule = it names no rule
lint-unused-no-finding = there is no `{ $rule }` finding here
lint-unused-unknown = no rule is named `{ $rule }`
lint-unused-misspelt = no rule is named `{ $rule }`; did you mean `{ $guess }`?
lint-accepted-damaged = the list of accepted findings is damaged: { $cause }
lint-accepted-damaged-help = Restore the file from git, or delete it and run `promptflow check --accept`.

## A team's own rules

lint-own-bad-id = `{ $id }` cannot be a rule's id
lint-own-bad-id-help = Use lower-case letters, digits and hyphens.
lint-own-empty = the rule looks for nothing
lint-own-empty-help = Add `forbid` or `require`, with `phrases`, `patterns` or `sections`.
lint-own-no-word = a phrase needs a word
lint-own-bad-pattern = `{ $pattern }` is not a regular expression: { $reason }
lint-own-not-allowed = not allowed
lint-own-missing = { $summary }: missing { $missing }
lint-own-phrase = the phrase "{ $phrase }"
lint-own-pattern = a match of `{ $pattern }`
lint-own-section = a section "{ $title }"

lint-own-bad-examples = the examples of `{ $id }` cannot be read: { $cause }
lint-own-bad-examples-help = Give `flag` and `pass`, each a list of texts.
