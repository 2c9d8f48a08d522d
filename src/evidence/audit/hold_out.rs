//! A prompt that was tuned to the visible cases does worse on the hidden ones.

use super::Outcome;
use crate::gate::statistics::{ALPHA, Stratum, is_significant, p_value};
use crate::gate::{Marks, Ruling, Rulings, Share, figure};

/// Fisher's exact test, one-sided, on the variant where the gap is clearest.
pub(super) fn gap(run: &Rulings) -> Outcome {
    let groups = run.by_gated_variant().into_iter().map(|(variant, cases)| (variant, split(&cases)));
    let tested = groups.filter(|(_, split)| split.before.total > 0 && split.after.total > 0);
    let clearest = tested.map(|(variant, split)| (variant, split, p_value([split]))).min_by(|a, b| a.2.total_cmp(&b.2));
    let Some((variant, split, p)) = clearest.filter(|_| !run.scores_only) else {
        let help = "Keep some cases from those who write the prompt, and mark them `holdout`.";
        return Outcome::unchecked("there are no verdicts on both hold-out and visible cases", help);
    };
    let message = format!("{}hold-out {}, visible {}", run.about(variant), split.after, split.before);
    let at_worst = Stratum { after: Share { passed: 0, ..split.after }, ..split };
    if !is_significant(p_value([at_worst]), ALPHA) {
        return Outcome::unchecked(
            &format!("{message}: too few for any gap to be more than noise"),
            "Add hold-out cases.",
        );
    }
    let help = "The prompt may be fitted to the visible cases. Fix the kinds of failure, and not the cases themselves.";
    Outcome::flagged_if(is_significant(p, ALPHA), format!("{message}, p = {}", figure(p)), help)
}

fn split(cases: &[&Ruling]) -> Stratum {
    let share = |hidden: bool| {
        cases
            .iter()
            .filter(|one| one.is_counted() && one.case.has(Marks::HOLD_OUT) == hidden)
            .map(|one| one.passed())
            .collect()
    };
    Stratum { before: share(false), after: share(true) }
}
