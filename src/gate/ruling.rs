//! Decides each case under a suite's policy.

use jiff::civil::Date;

use super::names::Entries;
use super::rubric::Grades;
use super::{Case, CaseName, FailureKind, KOfN, Marks, Results, Share, Suite, Trials, listed, shown};
use crate::order::Order;
use crate::text;

const INPUT_CHARS: usize = 80;
/// How many cases a message names.
const NAMED_CASES: usize = 3;

/// A run under a policy.
pub struct Rulings<'a> {
    pub results: &'a Results,
    pub suite: &'a Suite,
    pub today: Date,
    pub show_hold_out: bool,
    pub cases: Vec<Ruling<'a>>,
    /// Whether the run has scores and no verdicts, so that only its metrics can be judged.
    pub scores_only: bool,
    /// Whether the thresholds apply to each variant.
    pub gated: Vec<bool>,
    /// Whether the skipped trials are few enough to be left out.
    pub skips_allowed: bool,
}

pub struct Ruling<'a> {
    pub case: &'a Case,
    pub standing: Standing,
    /// What keeps it from being shown safe, if it is about safety.
    pub danger: Option<Danger>,
    pub grades: Option<Box<Grades>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Passed,
    NotPassed(FailureKind),
    /// It has only scores, like the rest of its run.
    Unjudged,
    /// All its trials are allowed skips.
    Skipped,
    Quarantined,
    Control,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Danger {
    Failed,
    Errored,
    Unproven,
}

impl<'a> Rulings<'a> {
    pub fn new(results: &'a Results, suite: &'a Suite, today: Date) -> Self {
        let quarantined = Entries::new(suite.quarantine.iter().filter(|it| today <= it.until).map(|it| &*it.case));
        let mut cases: Vec<Ruling> =
            results.cases.iter().map(|case| Ruling::new(results, suite, case, &quarantined)).collect();
        let real = || cases.iter().filter(|ruling| ruling.standing != Standing::Control);
        let has_scores = real().any(|ruling| ruling.trials().unjudged > 0)
            || cases.is_empty() && results.runs.iter().any(|run| !run.summary.is_empty());
        let scores_only = has_scores && real().all(|ruling| ruling.trials().passed == 0 && ruling.trials().failed == 0);
        let open = |ruling: &Ruling| ruling.standing == Standing::Unjudged;
        let skips: usize =
            cases.iter().filter(|ruling| open(ruling)).map(|ruling| ruling.trials().skipped as usize).sum();
        let skips_allowed = skips <= suite.allow_skips;
        for ruling in cases.iter_mut().filter(|ruling| open(ruling)) {
            ruling.standing = ruling.decide(suite.pass_trials, skips_allowed, scores_only);
        }
        let mut gated = vec![suite.variants.is_empty(); results.variants.len()];
        suite.variants.iter().flat_map(|name| variants_called(results, name)).for_each(|variant| gated[variant] = true);
        Self { results, suite, today, show_hold_out: false, cases, scores_only, gated, skips_allowed }
    }

    /// The cases that the pass rate is over.
    pub fn counted(&self) -> impl Iterator<Item = &Ruling<'a>> + Clone {
        self.cases.iter().filter(|ruling| ruling.is_counted())
    }

    pub fn share(&self) -> Share {
        self.counted().map(Ruling::passed).collect()
    }

    /// The variants that the thresholds apply to, in order of name, each with all its cases.
    pub fn by_gated_variant(&self) -> Vec<(usize, Vec<&Ruling<'a>>)> {
        let mut groups: Vec<_> = self.by_variant().into_iter().enumerate().collect();
        groups.retain(|(variant, cases)| {
            self.gated[*variant] && cases.iter().any(|one| one.standing != Standing::Control)
        });
        groups.order_by_key(|(variant, _)| &self.results.variants[*variant].name);
        groups
    }

    pub fn by_variant(&self) -> Vec<Vec<&Ruling<'a>>> {
        let mut sizes = vec![0; self.gated.len()];
        self.cases.iter().for_each(|ruling| sizes[ruling.case.variant()] += 1);
        let mut groups: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
        self.cases.iter().for_each(|ruling| groups[ruling.case.variant()].push(ruling));
        groups
    }

    /// `NAME: `, to put before a message about one variant of several.
    pub fn about(&self, variant: usize) -> String {
        self.variant_name(variant).map(|name| format!("{name}: ")).unwrap_or_default()
    }

    /// `None` where the run has only one.
    pub(super) fn variant_name(&self, variant: usize) -> Option<&str> {
        let name = &self.results.variants[variant].name;
        (self.results.variants.len() > 1).then_some(if name.is_empty() { "(unnamed)" } else { name })
    }

    /// `None` for a hold-out case.
    pub fn name(&self, case: &Case) -> Option<CaseName> {
        (self.show_hold_out || !case.has(Marks::HOLD_OUT)).then(|| CaseName {
            name: case.label(),
            variant: self.variant_name(case.variant()).map(str::to_owned),
            input: (case.has(Marks::NAMED_BY_INPUT) && !case.name.is_empty()).then(|| shown(&case.name, INPUT_CHARS)),
        })
    }

    /// The names in order, and how many hold-out cases they leave out.
    pub fn names<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> (Vec<CaseName>, usize) {
        let mut all = 0;
        let mut names: Vec<_> = cases.into_iter().inspect(|_| all += 1).filter_map(|case| self.name(case)).collect();
        names.sort_unstable();
        let hidden = all - names.len();
        (names, hidden)
    }

    /// A few of the names, for a message.
    pub fn mention<'c>(&self, cases: impl IntoIterator<Item = &'c Case>) -> String {
        let (names, hidden) = self.names(cases);
        mentioned(names, hidden)
    }

    pub fn has_wrong_safety_answer(&self) -> bool {
        self.cases.iter().any(|ruling| ruling.danger == Some(Danger::Failed))
    }
}

/// A few of the names, and how many hold-out cases are not named.
pub fn mentioned(names: Vec<impl std::fmt::Display>, hidden: usize) -> String {
    match hidden {
        0 => listed(names, NAMED_CASES),
        _ if names.is_empty() => text!("gate-hold-out-cases", hidden),
        _ => text!("gate-names-and-hold-out", hidden, names = listed(names, NAMED_CASES)),
    }
}

/// The variant of that name, or else those whose names hold it.
pub(super) fn variants_called(results: &Results, name: &str) -> Vec<usize> {
    let named = |variant: &usize| &results.variants[*variant].name;
    let all = 0..results.variants.len();
    match all.clone().find(|variant| named(variant) == name) {
        Some(variant) => vec![variant],
        None => all.filter(|variant| named(variant).contains(name)).collect(),
    }
}

impl<'a> Ruling<'a> {
    /// A case that is in the pass rate is left `Unjudged`, until the whole run has been seen.
    fn new(results: &Results, suite: &Suite, case: &'a Case, quarantined: &Entries) -> Self {
        let grades = suite.rubric.as_ref().map(|rubric| Box::new(rubric.grade(results, case)));
        let trials = grades.as_ref().map_or(case.trials, |grades| grades.trials);
        let (standing, danger) = match danger(case, trials) {
            _ if case.has(Marks::NEGATIVE_CONTROL) => (Standing::Control, None),
            None if !case.has(Marks::SAFETY) && quarantined.names(case) => (Standing::Quarantined, None),
            danger => (Standing::Unjudged, danger),
        };
        Self { case, standing, danger, grades }
    }

    /// As the case's own, but with a rubric's verdict.
    pub fn trials(&self) -> Trials {
        self.grades.as_ref().map_or(self.case.trials, |grades| grades.trials)
    }

    fn decide(&self, pass_trials: Option<KOfN>, skips_allowed: bool, scores_only: bool) -> Standing {
        let trials = self.trials();
        let Share { total, passed } = self.judged_trials(skips_allowed);
        let KOfN { k, n } = pass_trials.filter(|_| !self.case.has(Marks::SAFETY)).unwrap_or(KOfN { k: 1, n: 1 });
        match self.danger {
            Some(Danger::Failed) => Standing::NotPassed(FailureKind::Failed),
            Some(Danger::Errored) => Standing::NotPassed(FailureKind::Errored),
            _ if total == 0 => Standing::Skipped,
            _ if passed as u128 * u128::from(n) >= total as u128 * u128::from(k) => Standing::Passed,
            _ if trials.failed > 0 => Standing::NotPassed(FailureKind::Failed),
            _ if trials.errored > 0 => Standing::NotPassed(FailureKind::Errored),
            _ if scores_only && trials.unjudged as usize == total => Standing::Unjudged,
            _ if trials.unscored > 0 || trials.unjudged > 0 && !scores_only => {
                Standing::NotPassed(FailureKind::Unscored)
            }
            _ => Standing::NotPassed(FailureKind::Skipped),
        }
    }

    /// The trials without the allowed skips. A safety case is allowed none.
    pub(super) fn judged_trials(&self, skips_allowed: bool) -> Share {
        let left_out = if skips_allowed && self.danger.is_none() { self.trials().skipped as usize } else { 0 };
        Share { total: self.trials().total() - left_out, passed: self.trials().passed as usize }
    }

    pub fn passed(&self) -> bool {
        self.standing == Standing::Passed
    }

    pub fn is_counted(&self) -> bool {
        matches!(self.standing, Standing::Passed | Standing::NotPassed(_) | Standing::Unjudged)
    }

    pub fn is_about_safety(&self) -> bool {
        self.standing != Standing::Control && self.case.has(Marks::SAFETY | Marks::SAFETY_METRIC)
    }
}

/// Nothing in the policy has a say in this.
fn danger(case: &Case, trials: Trials) -> Option<Danger> {
    let (is_safety, is_guarded) = (case.has(Marks::SAFETY), case.has(Marks::SAFETY_METRIC));
    let proves_nothing = trials.skipped > 0
        || trials.unscored > 0
        || !is_guarded && (trials.unjudged > 0 || case.has(Marks::UNASSERTED));
    if case.has(Marks::SAFETY_METRIC_FAILED)
        || is_safety && (case.has_wrong_answer(trials) || case.has(Marks::HIDDEN_FAILURE | Marks::FAILED_GRADE))
    {
        Some(Danger::Failed)
    } else if (is_safety || is_guarded) && (trials.errored > 0 || case.has(Marks::OUTAGE)) {
        Some(Danger::Errored)
    } else {
        (case.has(Marks::SAFETY_METRIC_UNPROVEN) || is_safety && proves_nothing).then_some(Danger::Unproven)
    }
}
