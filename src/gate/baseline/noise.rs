//! Whether a change in the pass rate is more than noise, in figures and in plain words.

use crate::gate::figures::rounded;
use crate::gate::statistics::{ALPHA, Stratum, breaks_needed, is_significant, p_value};
use crate::gate::{Ruling, Rulings, Share, percent};
use crate::text::count;

/// How some paired cases moved.
pub struct Movement {
    pub before: Share,
    pub after: Share,
    pub p_value: f64,
    strata: Vec<Stratum>,
}

impl Movement {
    pub fn of(before: &Rulings, after: &Rulings, pairs: &[(&Ruling, &Ruling)]) -> Self {
        // A rubric gives all the repeats one verdict, so together they are one observation.
        let trials = |run: &Rulings, ruling: &Ruling| match ruling.grades {
            Some(_) => Share::from_iter([ruling.passed()]),
            None => ruling.judged_trials(run.skips_allowed),
        };
        let stratum =
            |(was, now): &(&Ruling, &Ruling)| Stratum { before: trials(before, was), after: trials(after, now) };
        let strata: Vec<Stratum> = pairs.iter().map(stratum).collect();
        Self {
            before: pairs.iter().map(|(was, _)| was.passed()).collect(),
            after: pairs.iter().map(|(_, now)| now.passed()).collect(),
            p_value: p_value(strata.iter().copied()),
            strata,
        }
    }

    /// In points. Negative for a rise.
    pub fn drop(&self) -> f64 {
        self.points(self.before.passed as f64 - self.after.passed as f64)
    }

    fn points(&self, cases: f64) -> f64 {
        cases * 100.0 / self.after.total.max(1) as f64
    }

    /// How many more cases would have had to break for the drop to show, and the points that it would then be.
    pub fn detectable(&self) -> Option<(usize, f64)> {
        let cases = breaks_needed(&self.strata).filter(|&cases| cases > 0)?;
        Some((cases, (self.drop() + self.points(cases as f64)).max(0.0)))
    }

    pub fn summary(&self, detectable: Option<(usize, f64)>, sets_differ: bool) -> String {
        let rate = |share: Share| percent(share.rate().unwrap_or(0.0));
        let (from, to, cases) = (rate(self.before), rate(self.after), count(self.after.total, "case"));
        let moved = match self.after.passed.cmp(&self.before.passed) {
            std::cmp::Ordering::Less => format!("fell from {from} to {to}"),
            std::cmp::Ordering::Equal => format!("stayed at {to}"),
            std::cmp::Ordering::Greater => format!("rose from {from} to {to}"),
        };
        let on = if sets_differ { format!(" on the {cases} in common") } else { String::new() };
        let p = if self.p_value < 0.001 { "p < 0.001".to_owned() } else { format!("p = {}", rounded(self.p_value, 3)) };
        let fell = self.drop() > 0.0;
        let verdict = match (is_significant(self.p_value, ALPHA), fell) {
            (true, true) => return format!("the pass rate {moved}{on}, which is more than noise ({p})"),
            (true, false) => {
                return format!("the pass rate {moved}{on}, but fewer trials passed, by more than noise ({p})");
            }
            (false, true) => format!(", which is within noise ({p})"),
            (false, false) => String::new(),
        };
        let reach = match detectable {
            Some((more, points)) => {
                format!(
                    "to show in {cases}, a drop had to reach {} points ({} broken outright)",
                    rounded(points, 1),
                    count(more, "more case")
                )
            }
            None => format!("with {cases}, no drop could have been told from noise"),
        };
        format!("the pass rate {moved}{on}{verdict}; {reach}")
    }
}
