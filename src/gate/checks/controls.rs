//! A negative control is an output that was broken on purpose. It shows that the grader can fail something.

use crate::gate::{Check, Ruling, Rulings, Standing};
use crate::text::count;

pub fn check(run: &Rulings) -> Vec<Check> {
    run.controls().into_iter().collect()
}

impl Rulings<'_> {
    /// `None` where the run has no negative controls.
    pub fn controls(&self) -> Option<Check> {
        let controls: Vec<&Ruling> = self.cases.iter().filter(|ruling| ruling.standing == Standing::Control).collect();
        let those = |test: fn(&Ruling) -> bool| -> Vec<_> {
            controls.iter().filter(|ruling| test(ruling)).map(|ruling| ruling.case).collect()
        };
        let (passed, untried) = (those(|one| one.trials.passed > 0), those(|one| one.trials.failed == 0));
        let all = count(controls.len(), "negative control");
        if !passed.is_empty() {
            let message = format!("{} of {all} passed: {}", passed.len(), self.mention(passed));
            Some(Check::failed("controls", message, "The grader accepts a broken output: tighten its assertions."))
        } else if !untried.is_empty() {
            let message = format!("{} of {all} got no verdict: {}", untried.len(), self.mention(untried));
            Some(Check::failed("controls", message, "Run them again: a control must be seen to fail."))
        } else {
            (!controls.is_empty()).then(|| Check::passed("controls", format!("{all} failed, as intended")))
        }
    }
}
