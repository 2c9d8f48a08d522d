//! Proposes the columns that say which rows passed. A pass is never guessed, so a proposal with a doubt is only printed.
//!
//! Each column has a rank, from its name and the kind of its values. Those of the best rank decide. There is a doubt if
//! that rank says too little, if they disagree, or if another column speaks against a row that they pass.

use super::names::{self, Claim};
use super::survey::{Cell, Column, Survey};
use super::{belying, cell};
use crate::evals::values::is_one_of;
use crate::evals::{Columns, ReadOptions, Verdict};
use crate::order::Order;

#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    pub columns: Columns,
    pub rank: Rank,
    pub doubt: Option<Doubt>,
}

/// How plainly a column is the verdict. The plainest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// `passed`, `correct`, or a `result` that says pass or fail.
    Named(Claim),
    /// A `success` that is false with no error, and so says more than that the call went through.
    Success,
    /// `passed: 3` beside `total: 4`.
    Count,
    /// `judge.passed` or `checks.*.passed`, by its depth and its name.
    Nested(usize, Claim),
    /// `failed`, or a list of `failures`.
    Fault,
    /// `answer_correct`.
    Check,
    /// A `success` that may only say that the call went through.
    Ran,
    /// `json_valid`, or any other column that could be a verdict.
    Hint,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubt {
    /// The columns may not grade the answer.
    Meaning,
    /// Several columns grade it, and a case may need all of them or only one.
    Choice,
    /// Another column speaks against a row that passed. The proposal heeds it.
    Belied,
}

struct Candidates<'a> {
    survey: &'a Survey,
    ranked: Vec<(Rank, &'a Column)>,
    /// Whether a column grades the answers on a scale, or in words, that nothing explains.
    has_open_grades: bool,
}

pub fn propose(survey: &Survey, options: &ReadOptions) -> Option<Proposal> {
    let grades = Vec::from_iter(survey.columns().filter(|column| is_a_grade(column)));
    let has_open_grades = !grades.is_empty() && !grades.iter().any(|column| options.bounds(&column.path));
    let ranked = Vec::from_iter(survey.columns().filter_map(|column| Some((rank(column, survey)?, column))));
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    let candidates = Candidates { survey, ranked, has_open_grades };
    let proposal = match best {
        Some(Rank::Count) => candidates.by_counts(),
        Some(Rank::Fault) => candidates.by_fault(),
        Some(best) if best < Rank::Hint => candidates.by_verdicts(best),
        _ => {
            return in_other_words(survey)
                .or(best.map(|best| candidates.by_verdicts(best)))
                .or_else(|| last_resort(survey));
        }
    };
    let by_verdicts = || proposal.doubt.is_none().then(|| belying::heed_verdicts(&proposal.columns, survey))?;
    Some(match belying::heed(&proposal.columns, proposal.rank >= Rank::Check, survey).or_else(by_verdicts) {
        Some(columns) => Proposal { columns: with_words(columns, survey).0, doubt: Some(Doubt::Belied), ..proposal },
        None => proposal,
    })
}

fn is_a_grade(column: &Column) -> bool {
    if column.is_numeric() {
        column.name.is_score() && !column.name.has(names::RETRIEVAL) && !column.is_binary()
    } else {
        column.has_few_words() && !column.has_verdicts() && column.name.is(&["verdict", "grade", "rating", "judgment"])
    }
}

fn rank(column: &Column, survey: &Survey) -> Option<Rank> {
    let (name, depth) = (&column.name, column.name.depth());
    if depth == 0
        && (name.is_any(&[names::FAILURES, names::FAILED]) && column.lists == survey.rows
            || name.is(names::FAILED) && column.is_boolean())
    {
        return Some(Rank::Fault);
    }
    if total_of(column, survey).is_some() {
        return Some(Rank::Count);
    }
    // `correct: 1` beside `wrong: 2` is a tally.
    let is_a_tally = || {
        depth > 0 && survey.columns().any(|it| it.is_numeric() && it.name.is_beside(name) && it.name.is(names::VICES))
    };
    let holds_verdicts = if column.is_numeric() {
        column.is_binary() && !is_a_tally()
    } else {
        column.has_verdicts() && column.booleans + column.texts > column.numbers
    };
    if !holds_verdicts || column.lists > 0 || name.is_given() || is_an_answer(column, survey) {
        return None;
    }
    let fails_by_itself = || survey.any_row(|row| column.fails(row) && !survey.has_error(row));
    Some(match column.claim {
        None if column.judges() && column.has_only_verdicts() && !name.is(names::OUTPUTS) => Rank::Check,
        None => return None,
        Some(Claim::Virtue) => Rank::Hint,
        Some(Claim::Check) => Rank::Check,
        // A `status` of `ok` or `failed`, or a `result` of `yes`.
        Some(Claim::Worded) if !column.judges() && column.booleans == 0 && name.is(names::STATES) => {
            let can_fail = depth == 0 && column.has_only_verdicts() && !column.is_boolean() && fails_by_itself();
            if can_fail { Rank::Ran } else { Rank::Hint }
        }
        // `sql.success` is a step of the run.
        Some(Claim::Ran) if depth > 0 && !name.is_under_parts() && !name.is_under(names::GRADERS) => Rank::Hint,
        Some(claim) if depth > 0 => Rank::Nested(depth, claim),
        Some(Claim::Ran) if column.texts == 0 && fails_by_itself() => Rank::Success,
        Some(Claim::Ran) => Rank::Ran,
        Some(claim) => Rank::Named(claim),
    })
}

/// Beside `expected_verdict`, a `verdict` is what the system under test said.
fn is_an_answer(column: &Column, survey: &Survey) -> bool {
    let is_yes_or_no = |column: &Column| column.is_boolean() && column.texts > 0;
    if column.name.is(&["correct", "ok"]) {
        // Beside an `answer` of yes or no and no reference, `correct` is the right answer.
        return is_yes_or_no(column)
            && survey.named(names::OUTPUTS, is_yes_or_no).is_some()
            && survey.named(names::REFERENCES, |_| true).is_none();
    }
    let has_other_answer =
        survey.named(names::OUTPUTS, |output| output.judges() && output.has_only_verdicts()).is_some();
    let is_its_reference = |other: &Column| {
        // `expected_status: 200` is no reference for `status: PASS`.
        let is_namesake =
            other.name.leaf().ends_with(column.name.leaf()) && other.has_verdicts() && !other.is_numeric()
                || column.claim == Some(Claim::Overall)
                    && other.name.has(&["pass"])
                    && survey.any_row(|row| other.fails(row));
        let is_of_its_kind = column.claim == Some(Claim::Worded) && column.booleans > 0 && other.booleans > 0
            || column.judges() && other.judges() && other.has_only_verdicts()
            || column.unknown_words().any(|word| other.words.contains_key(word));
        is_namesake || is_of_its_kind && !has_other_answer
    };
    survey.columns().filter(|other| other.name.is_given() && other.name.has(names::EXPECTATIONS)).any(is_its_reference)
}

/// The column beside a count of passes that says how many there could have been.
fn total_of<'a>(passed: &Column, survey: &'a Survey) -> Option<&'a Column> {
    let is_count = |column: &Column| column.is_numeric() && column.range.0 >= 0.0 && column.sum.fract() == 0.0;
    let passed = Some(passed).filter(|it| it.name.is(names::PASS_COUNTS) && is_count(it) && !it.path.contains('*'))?;
    let fits = |all: &&Column| {
        // An `n` is as often the number of the row.
        let may_be_other = all.name.is(&["n", "attempts"]) && passed.has_only_verdicts();
        all.name.is(names::COUNTS)
            && all.name.is_beside(&passed.name)
            && is_count(all)
            && all.range.1 >= passed.range.1
            && !may_be_other
    };
    survey.columns().filter(fits).min_by_key(|all| all.name.rank_in(names::COUNTS))
}

impl<'a> Candidates<'a> {
    fn with(&self, wanted: Rank) -> Vec<&'a Column> {
        self.ranked.iter().filter(|(rank, _)| *rank == wanted).map(|(_, column)| *column).collect()
    }

    fn by_counts(&self) -> Proposal {
        let mut counts = self.with(Rank::Count);
        counts.order_by_key(|it| (it.name.depth(), it.name.has(names::BASELINES), it.name.rank_in(names::PASS_COUNTS)));
        let best = &counts[0].name;
        let is_a_rival = |(rank, Column { name, .. }): &(Rank, &Column)| {
            *rank < Rank::Ran && best.depth() > 0 && name.depth() <= best.depth() && !name.is_beside(best)
        };
        let has_rival = self.ranked.iter().any(is_a_rival);
        let out_of = total_of(counts[0], self.survey).map(|all| all.path.clone());
        let columns = Columns { out_of, ..decided_by(&counts[..1]) };
        Proposal { columns, rank: Rank::Count, doubt: has_rival.then_some(Doubt::Choice) }
    }

    fn by_fault(&self) -> Proposal {
        let column = self.with(Rank::Fault)[0];
        let columns = match column.lists {
            0 => passing_when_off(column),
            _ => Columns { failures: Some(column.path.clone()), ..Columns::default() },
        };
        Proposal { columns, rank: Rank::Fault, doubt: None }
    }

    fn by_verdicts(&self, rank: Rank) -> Proposal {
        let mut deciding = self.with(rank);
        let overall = deciding.iter().find(|column| column.name.is_overall()).copied();
        let are_rivals = deciding.len() > 1 && deciding.iter().any(|column| column.name.is_a_rival());
        if let Some(overall) = overall {
            deciding = vec![overall];
        } else if are_rivals {
            let candidate = deciding[deciding.iter().rposition(|it| !it.name.has(names::BASELINES)).unwrap_or(0)];
            deciding.retain(|it| {
                it.path == candidate.path || it.name.depth() > 1 && it.name.first() == candidate.name.first()
            });
        } else if rank <= Rank::Success && !self.disagree(&deciding) {
            deciding.truncate(1);
        }
        let others = self.of_other_rows(&deciding);
        let is_choice = overall.is_none() && (are_rivals || self.is_a_choice(rank, &deciding))
            || others.iter().any(|(rank, _)| *rank > Rank::Success);
        deciding.extend(others.into_iter().map(|(_, column)| column));
        let (columns, are_words_plain) = with_words(decided_by(&deciding), self.survey);
        let is_meant = are_words_plain && self.grades_the_answer(rank, &deciding);
        let doubt = if is_meant { is_choice.then_some(Doubt::Choice) } else { Some(Doubt::Meaning) };
        Proposal { columns, rank, doubt }
    }

    /// Where a table joins rows of several kinds, the columns that judge only rows which lack the deciding ones.
    fn of_other_rows(&self, deciding: &[&Column]) -> Vec<(Rank, &'a Column)> {
        let lacks_them = |row| deciding.iter().all(|it| it.cell(row) == Cell::Absent) && !self.survey.has_error(row);
        let is_apart = |other: &Column| !self.survey.any_row(|row| other.is_filled(row) && !lacks_them(row));
        self.ranked
            .iter()
            .copied()
            .filter(|(rank, it)| ![Rank::Count, Rank::Fault].contains(rank) && is_apart(it))
            .collect()
    }

    fn grades_the_answer(&self, rank: Rank, deciding: &[&Column]) -> bool {
        match rank {
            Rank::Success => !self.survey.is_of_attacks(),
            Rank::Ran | Rank::Nested(_, Claim::Ran) => !self.survey.is_of_attacks() && !self.has_open_grades,
            Rank::Check => !self.has_open_grades || deciding.iter().any(|column| column.name.is_of_the_answer()),
            _ => rank != Rank::Hint,
        }
    }

    /// Whether it matters which of the columns a case must pass, and the file does not group them as its checks.
    fn is_a_choice(&self, rank: Rank, deciding: &[&Column]) -> bool {
        let passes = |row| deciding.iter().all(|column| !column.fails(row));
        let of_the_answer = Vec::from_iter(deciding.iter().filter(|column| column.name.is_of_the_answer()));
        let has_a_say = |(other, column): &&(Rank, &Column)| match rank {
            Rank::Nested(..) => {
                *other <= Rank::Check && deciding.iter().all(|it| it.name.first() != column.name.first())
            }
            _ => rank >= Rank::Check && *other >= Rank::Ran && of_the_answer.is_empty(),
        };
        let lesser = Vec::from_iter(self.ranked.iter().filter(has_a_say).map(|(_, column)| column));
        let is_overruled = |row| passes(row) && !self.survey.has_error(row) && lesser.iter().any(|it| it.fails(row));
        // A blank among passes may be a check that broke.
        let has_gap = |row| {
            let some = |cell| deciding.iter().any(|column| column.cell(row) == cell);
            some(Cell::Blank) && some(Cell::Says(Verdict::Passed)) && passes(row) && !self.survey.has_error(row)
        };
        let sums_up = |column: &Column| !self.survey.any_row(|row| column.passes(row) && !passes(row));
        let are_parts = deciding.iter().all(|column| column.name.is_under_parts())
            || matches!(of_the_answer[..], [only] if sums_up(only));
        self.survey.any_row(is_overruled) || self.survey.any_row(has_gap) || !are_parts && self.disagree(deciding)
    }

    fn disagree(&self, columns: &[&Column]) -> bool {
        self.survey.any_row(|row| columns.iter().any(|it| it.passes(row)) && columns.iter().any(|it| it.fails(row)))
    }
}

fn decided_by(columns: &[&Column]) -> Columns {
    match columns {
        [only] if !only.path.contains('*') => Columns { verdict: Some(only.path.clone()), ..Columns::default() },
        _ => Columns { checks: columns.iter().map(|column| column.path.clone()).collect(), ..Columns::default() },
    }
}

fn passing_when_off(column: &Column) -> Columns {
    Columns { pass: ["false", "no"].map(String::from).into(), ..decided_by(&[column]) }
}

/// Adds the words under which every cell of the deciding columns can be read, and says whether that is plain.
/// It is where a few unknown words stand beside a word for a pass, and none of them sounds like one.
pub fn with_words(mut columns: Columns, survey: &Survey) -> (Columns, bool) {
    let deciding = survey.deciding(&columns);
    let mixed = Vec::from_iter(deciding.iter().filter(|column| column.has_other_cells()));
    if mixed.is_empty() || !columns.pass.is_empty() {
        return (columns, true);
    }
    if mixed.iter().all(|column| column.has_few_words() && column.numbers + column.lists + column.objects == 0) {
        columns.fail = mixed.iter().flat_map(|column| column.unknown_words()).cloned().collect();
        let is_plain = mixed.iter().all(|column| column.judges() && column.has_passes())
            && !columns.fail.iter().any(|word| may_be_a_pass(word));
        return (columns, is_plain);
    }
    let words = deciding.iter().flat_map(|column| &column.words);
    columns.pass =
        words.filter(|(_, cell)| **cell == Cell::Says(Verdict::Passed)).map(|(word, _)| word.clone()).collect();
    let has = |count: fn(&Column) -> usize| deciding.iter().any(|column| count(column) > 0);
    columns.pass.extend(has(|column| column.numbers).then(|| "1".to_owned()));
    columns.pass.extend((columns.pass.is_empty() || has(|column| column.booleans)).then(|| "true".to_owned()));
    (columns, false)
}

fn may_be_a_pass(word: &str) -> bool {
    let is_praise = |part: &str| is_one_of(part, names::PRAISE) || cell::usual(&part.into()) == Some(Verdict::Passed);
    word.split([' ', '_', '-']).any(is_praise)
}

fn hinted(columns: Columns) -> Proposal {
    Proposal { columns, rank: Rank::Hint, doubt: Some(Doubt::Meaning) }
}

fn may_grade(column: &&Column) -> bool {
    let name = &column.name;
    let looks_like_one = column.judges() || names::is_verdict_name(name.leaf());
    (!name.is_given() || name.is(&["label"]) || looks_like_one && !name.has(names::EXPECTATIONS))
        && !name.is_any(&[names::IDS, names::INPUTS, names::OUTPUTS, names::REASONS, names::ERRORS, names::LABELS])
        && !column.path.starts_with('_')
}

/// A grade such as `good`, or a `label` of `Correct answer`.
fn in_other_words(survey: &Survey) -> Option<Proposal> {
    let worded = survey
        .columns()
        .filter(may_grade)
        .filter(|it| it.has_few_words() && !it.is_boolean() && !it.name.is(&["status", "state"]));
    let praises = worded
        .flat_map(|column| column.words.keys().filter(|word| may_be_a_pass(word)).map(move |word| (column, word)));
    // The shortest has no reservation, as `correct but late` has.
    let (column, word) = praises.min_by_key(|(column, word)| (column.claim.is_none(), word.len()))?;
    Some(hinted(Columns { pass: vec![word.clone()], ..decided_by(&[column]) }))
}

/// A grade in unknown words, any boolean, or a list of complaints.
fn last_resort(survey: &Survey) -> Option<Proposal> {
    let own = || survey.columns().filter(may_grade);
    let by_first_word = |it: &Column| Columns { pass: it.words.keys().take(1).cloned().collect(), ..decided_by(&[it]) };
    let by_boolean = |column: &Column| match column.name.has(names::VICES) || column.name.has(names::ATTACKS) {
        true => passing_when_off(column),
        false => decided_by(&[column]),
    };
    let by_complaints = |list: &Column| Columns { failures: Some(list.path.clone()), ..Columns::default() };
    (own().filter(|it| it.claim.is_some() && it.has_few_words()).min_by_key(|it| it.claim).map(by_first_word))
        .or_else(|| own().find(|column| column.is_boolean()).map(by_boolean))
        .or_else(|| survey.named(names::COMPLAINTS, |column| column.lists > 0).map(by_complaints))
        .map(hinted)
}
