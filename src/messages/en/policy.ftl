policy-a-case = a case
policy-accepts = { $file } accepts { $added } { $added ->
        [one] more finding
       *[other] more findings
    }
policy-advice = advice no longer counts
policy-and-others = { $named }; and { $more } { $more ->
        [one] other
       *[other] others
    }
policy-anyone = anyone
policy-base-broken = The base's policy is broken, so this change's is used for what cannot be read: { $flaw }.
policy-changes = `{ $key }` changes
policy-comment = a comment suppresses the critical `{ $rule }` in { $prompt }
policy-comment-fails = { $count } { $count ->
        [one] critical finding
       *[other] critical findings
    } that only a new comment suppresses
policy-default = its default
policy-entry = on { $date } and approved by { $approver }: { $reason }
policy-fails = fails ({ $failures })
policy-for-path = { $what } for { $path }
policy-future = an entry of `policy_changes` is dated { $date }, which is in the future
policy-future-help = Give the day on which it was decided.
policy-gains = `{ $key }` gains { $names }
policy-goes = `{ $key }` goes from { $old } to { $new }
policy-granted = The new policy holds, as recorded { $entry }.
policy-lacking = It must pass under the base's policy too, until { $remedy }.
policy-limit-removed = `{ $key }` of { $old } is removed
policy-loosens = This change loosens the policy: { $what }.
policy-loses = `{ $key }` loses { $names }
policy-needs-approval = { $names } approves the pull request's latest commit and the check runs again
policy-needs-entry = a new entry in the config's `policy_changes` gives the `date`, `reason` and `approver`{ $who }
policy-needs-general-entry = another entry in the config's `policy_changes`, with no `cases`, gives the `date`, `reason` and `approver`{ $who }
policy-no-fork = The checkout does not show where this branch left { $revision }, so it is compared with its tip.
policy-no-repository = there is no git repository here, so no change can be seen
policy-no-repository-help = Run it in a git checkout. For two files, use `promptflow compare OLD NEW`.
policy-or = {" "}or{" "}
policy-passes = passes
policy-records-lost = the history of `{ $name }` loses { $lost } { $lost ->
        [one] record
       *[other] records
    }
policy-removed = `{ $key }` is removed
policy-reviews-unseen = only `promptflow ci` can see reviews
policy-rule = the rule `{ $rule }` goes from { $old } to { $new }
policy-rule-dropped = the rule in { $file } is dropped
policy-rule-edited = the rule in { $file } is edited
policy-set = `{ $key }` is set to { $new }
policy-silences = `suppress` silences { $rules } in { $paths }
policy-suite-moved = the paths of `{ $name }` start in another folder
policy-suite-removed = the suite `{ $name }` is removed
policy-unchecked = { $files } { $count ->
        [one] is
       *[other] are
    } no longer checked
policy-under-both = Under the base's policy it { $old }. Under the new one it { $new }.
policy-unjudged = cannot be judged ({ $error })
policy-unjudged-error = { $change } Under the base's policy it cannot be judged: { $error }
policy-unjudged-help = That policy holds until { $remedy }.
policy-unknown-commit = git knows no commit `{ $revision }`
policy-unknown-commit-help = Check its spelling. A shallow checkout has to fetch it first: `git fetch origin BRANCH`.
