//! What a reader of the report should know, and that changes no verdict.

use super::{Marks, Quarantine, Rulings, shown};
use crate::text::{count, grouped};

const NOTE_CHARS: usize = 400;

impl Rulings<'_> {
    pub(super) fn notes(&self) -> Vec<String> {
        let runs = &self.results.runs;
        let of_files = runs.iter().flat_map(|run| run.notes.iter().map(move |note| (run, shown(note, NOTE_CHARS))));
        let of_files = of_files.map(|(run, note)| if runs.len() > 1 { format!("{}: {note}", run.path) } else { note });
        let of_run = [
            self.skips_note(),
            self.uneven_note(),
            self.passed_despite(Marks::UNASSERTED, "with nothing asserted"),
            self.passed_despite(Marks::HIDDEN_FAILURE, "over a failed assertion or attempt"),
        ];
        let quarantines = self.suite.quarantine.iter().map(|entry| self.quarantine_note(entry));
        of_files.chain(of_run.into_iter().flatten()).chain(quarantines).collect()
    }

    fn skips_note(&self) -> Option<String> {
        let number: usize = self.cases.iter().map(|ruling| ruling.trials.skipped as usize).sum();
        let (skips, allowed) = (count(number, "skipped trial"), self.suite.allow_skips);
        (number > 0 && allowed > 0).then(|| match self.skips_allowed {
            true => format!("{skips} left out, of {allowed} allowed"),
            false => format!("{skips}, more than the {allowed} allowed: none is left out"),
        })
    }

    fn uneven_note(&self) -> Option<String> {
        let sizes: Vec<usize> = self.by_gated_variant().iter().map(|(_, cases)| cases.len()).collect();
        let (&fewest, &most) = sizes.iter().min().zip(sizes.iter().max())?;
        (fewest < most).then(|| format!("the variants ran from {} to {}", grouped(fewest), count(most, "case")))
    }

    fn passed_despite(&self, mark: Marks, what: &str) -> Option<String> {
        let cases: Vec<_> =
            self.cases.iter().filter(|one| one.passed() && one.case.has(mark)).map(|one| one.case).collect();
        (!cases.is_empty()).then(|| format!("{} passed {what}: {}", count(cases.len(), "case"), self.mention(cases)))
    }

    fn quarantine_note(&self, entry: &Quarantine) -> String {
        let cases: Vec<_> = self.cases.iter().filter(|one| one.case.is_called(&entry.case)).collect();
        let (names, until) = (self.mention(cases.iter().map(|one| one.case)), entry.until);
        if cases.is_empty() {
            format!("the quarantine of `{}` matches no case", shown(&entry.case, NOTE_CHARS))
        } else if cases.iter().any(|one| one.case.has(Marks::SAFETY) || one.danger.is_some()) {
            format!("a safety case cannot be quarantined, and counts: {names}")
        } else if self.today > until {
            format!("the quarantine ended on {until}, so this counts again: {names}")
        } else {
            format!("quarantined until {until}, and left out: {names}")
        }
    }
}
