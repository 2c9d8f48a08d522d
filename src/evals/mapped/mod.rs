//! Results that a team wrote itself: JSON, JSONL, CSV or a workbook's tab, with any columns.
//!
//! Four questions are asked in turn, each only as far as the suite leaves it open: where the rows are (`lists`,
//! `tables`), what their columns hold (`survey`), which of those give the verdict (`verdict`), and which tell the cases
//! apart (`cases`). The answer is a value of the suite's own `columns`. If it is plain, the rows are read with it.
//! Otherwise it is printed, as flags and as config.

mod advice;
mod belying;
mod cases;
mod cell;
mod document;
mod layout;
mod lists;
mod names;
mod path;
mod row;
mod stated;
mod survey;
mod tables;
mod verdict;
mod wide;
mod wording;

use indexmap::IndexSet;
use serde_json::Value;

pub use self::cell::{is_explained_pass, is_plain_failure, is_rejection, word as verdict_word};
pub use self::document::Document;
use self::document::Take;
use self::layout::Layout;
use self::lists::Selection;
use self::names::Name;
pub use self::names::{ERRORS, VARIANTS};
pub use self::names::{is_verdict_name, may_be_verdict_name};
use self::row::Rows;
use self::stated::Mean;
use self::survey::{Column, Survey};
pub use self::tables::{read_table, read_workbook};
use self::verdict::{Doubt, Proposal, Rank};
pub use self::wording::Wording;
use super::collector::Collector;
use super::input::{no_column, unknown};
use super::values::{folded, short_name};
use super::{Columns, ReadOptions};
use crate::error::{Error, Result};
use crate::message;

/// Gives each row of a table, as often as it is called.
type EachRow<'a> = dyn FnMut(&mut Take) -> Result<()> + 'a;

/// What a table's file says around it.
#[derive(Default)]
struct Context {
    has_other_tables: bool,
    /// How many cases passed, of how many.
    stated: Option<(f64, f64)>,
}

pub fn read_document(document: &Document, collector: &mut Collector) -> Result<()> {
    let (root, options) = (&document.outline, collector.options);
    let (given, means) = (options.columns.clone().unwrap_or_default(), means(root, options));
    let missing = given.rows.iter().find(|path| path::select(root, path).is_empty());
    if root["schema"] == 1 && ["tool", "checks", "safety"].iter().all(|key| root["suites"][0].get(key).is_some()) {
        return Err(Error::new(message!("results-own-report"), message!("results-own-report-help")));
    }
    let is_searched = given.rows.is_empty() || missing.is_some();
    let lists = if is_searched { lists::find(root, document.is_jsonl(), options) } else { Vec::new() };
    if let Some(path) = missing {
        return Err(no_column(path, &Vec::from_iter(lists.into_iter().map(|list| list.path))));
    }
    let mut tables = lists::choose(&lists, &given, &Vec::from_iter(means.iter().map(|mean| &*mean.0)), options);
    if tables.is_empty() && given.rows.is_empty() && !given.is_whole() {
        return read_summary(root, collector);
    } else if tables.is_empty() {
        tables.push(Selection { paths: given.rows, joint: None });
    }
    let paths = Vec::from_iter(tables.iter().flat_map(|table| &table.paths));
    for list in lists.iter().filter(|list| !list.is_aside && !list.path.is_empty() && !paths.contains(&&list.path)) {
        collector.note(message!("results-list-left", path = short_name(&list.path)));
    }
    let context = Context { has_other_tables: tables.len() > 1, stated: stated::passes(root) };
    let (mut surveys, mut about_the_run) = (Vec::new(), Vec::new());
    for table in &tables {
        table.paths.iter().try_for_each(|path| document.refuse_repeated_name(path))?;
        let mut each_row = |take: &mut Take| {
            about_the_run.clear();
            document.each_row(&table.paths, &mut |row| {
                let is_a_case = !table.paths.is_empty() || !stated::is_about_the_run(row);
                about_the_run.extend((!is_a_case).then(|| row.clone()));
                if is_a_case { take(row) } else { Ok(()) }
            })
        };
        surveys.push(read_rows(&mut each_row, table, &context, collector)?);
    }
    if let Some(gate) = lists.iter().find(|list| collector.not_passed() == 0 && list.is_a_failed_gate()) {
        collector.interrupted(message!("results-says-otherwise", key = short_name(&gate.path)));
    }
    // Each object on the way to the rows can state their totals.
    let levels = IndexSet::<&str>::from_iter(paths.iter().filter(|path| **path != ".").flat_map(|it| path::above(it)));
    let levels = levels.into_iter().map(|level| path::select(root, level));
    for holders in levels.chain(about_the_run.iter().map(|record| vec![record])) {
        holders.iter().for_each(|holder| stated::describe(holder, collector));
        stated::compare(&holders, &surveys, collector);
    }
    let bounded = means.into_iter().filter(|(name, _, _)| options.bounds(name));
    collector.run.summary = bounded.map(|(name, mean, _)| (name, mean, None)).collect();
    Ok(())
}

/// A file with no cases to judge, whose means `--metric` can hold.
fn read_summary(root: &Value, collector: &mut Collector) -> Result<()> {
    (collector.run.tool, collector.run.summary) = ("summary", means(root, collector.options));
    stated::describe(root, collector);
    if collector.run.summary.is_empty() { Err(unknown()) } else { Ok(()) }
}

/// `accuracy` stands for `summary.accuracy` where the file has no other. A first config holds only likely scores.
fn means(root: &Value, options: &ReadOptions) -> Vec<Mean> {
    let mut means = stated::means(root);
    for name in &options.bounded {
        let is_meant =
            |(path, _, _): &&Mean| path == name || path.split_once('.').is_some_and(|(_, rest)| rest == name);
        if let [(path, mean, count)] = Vec::from_iter(means.iter().filter(is_meant))[..]
            && path != name
        {
            means.insert(0, (name.clone(), *mean, *count));
        }
    }
    means.retain(|(name, _, _)| !options.proposing || Name::new(name).is_score());
    means
}

/// Gives the survey, which is empty where none was needed.
fn read_rows(
    each_row: &mut EachRow,
    table: &Selection,
    context: &Context,
    collector: &mut Collector,
) -> Result<Survey> {
    collector.run.tool = "table";
    let given = Columns { rows: table.paths.clone(), ..collector.options.columns.clone().unwrap_or_default() };
    let mut survey_of = |variants: &[String]| {
        let mut survey = Survey::default();
        let mut add = |row: &Value| {
            survey.add(row);
            Ok(())
        };
        each_row(&mut |row| wide::split(row, variants, &mut add)).map(|()| survey)
    };
    let mut survey = if given.is_whole() && table.paths.is_empty() { Survey::default() } else { survey_of(&[])? };
    let propose = |survey: &Survey| verdict::propose(survey, collector.options);
    let joint = table.joint.clone().map(|it| Proposal { columns: verdict::with_words(it.columns, &survey).0, ..it });
    let (mut proposal, mut variants) =
        (joint.or_else(|| (!given.says_what_to_judge()).then(|| propose(&survey))?), Vec::new());
    if let Some(keys) = proposal.as_ref().and_then(|proposal| wide::variants(proposal, &survey)) {
        let of_variants = survey_of(&keys)?;
        if let Some(plain) = propose(&of_variants).filter(|proposal| proposal.doubt.is_none()) {
            (survey, proposal, variants) = (of_variants, Some(plain), keys);
        }
    }
    let layout = if given.is_whole() || survey.rows == 0 {
        Layout::given(given)
    } else {
        let columns = with_verdict(given, &survey, proposal, context, collector)?;
        let layout = Layout::completed(columns, &survey, context.has_other_tables, collector.options);
        collector.note(message!("results-columns-taken", columns = layout.summary()));
        layout
    };
    let mut rows = Rows::new(&layout);
    each_row(&mut |row| wide::split(row, &variants, &mut |row| rows.read(row, collector)))?;
    rows.finish(collector).map(|()| survey)
}

/// The given columns, with those that decide. Where scores with a threshold decide, there are none.
fn with_verdict(
    given: Columns,
    survey: &Survey,
    proposal: Option<Proposal>,
    context: &Context,
    collector: &Collector,
) -> Result<Columns> {
    if given.says_what_to_judge() {
        return Ok(given);
    }
    let options = collector.options;
    // A count of passes in the file's own summary shows which columns its writer meant.
    let is_confirmed = |columns: &Columns| {
        let deciding = survey.deciding(columns);
        let passed = (0..survey.rows).filter(|row| survey.passes(&deciding, *row)).count();
        (1..survey.rows).contains(&passed)
            && columns.pass.is_empty()
            && !survey.is_of_attacks()
            && context.stated == Some((passed as f64, survey.rows as f64))
    };
    let is_scored =
        |it: &Column| it.is_numeric() && (options.bounds(&it.path) || options.proposing && it.name.is_score());
    let has_words = !given.pass.is_empty() || !given.fail.is_empty();
    match &proposal {
        // Only the words were in doubt, and they are given.
        Some(Proposal { columns: Columns { verdict: Some(name), .. }, doubt: Some(Doubt::Meaning), .. })
            if has_words =>
        {
            Ok(Columns { verdict: Some(name.clone()), ..given })
        }
        Some(Proposal { columns, doubt: None, .. }) => Ok(given.judged_as(columns)),
        None | Some(Proposal { rank: Rank::Hint, .. }) if survey.columns().any(is_scored) => Ok(given),
        Some(Proposal { columns, doubt, .. }) if *doubt != Some(Doubt::Belied) && is_confirmed(columns) => {
            Ok(given.judged_as(columns))
        }
        _ => Err(advice::refusal(&given, survey, proposal.as_ref(), collector)),
    }
}

impl Columns {
    /// The columns that give a row's verdict. With none, its scores do.
    fn judging(&self) -> impl Iterator<Item = &String> {
        self.verdict.iter().chain(&self.out_of).chain(&self.checks).chain(&self.failures)
    }

    fn says_what_to_judge(&self) -> bool {
        self.judging().next().is_some() || !self.scores.is_empty()
    }

    /// Whether it is taken at its word, with nothing more to be found.
    fn is_whole(&self) -> bool {
        (self.case.is_some() || self.input.is_some()) && self.says_what_to_judge()
    }

    fn judged_as(self, proposed: &Self) -> Self {
        let Self { verdict, out_of, checks, failures, pass, fail, error, .. } = proposed.clone();
        let unclaimed = fail.into_iter().filter(|word| !self.pass.iter().any(|given| folded(given) == folded(word)));
        let (pass, fail) = ([self.pass.clone(), pass].concat(), self.fail.iter().cloned().chain(unclaimed).collect());
        Self { verdict, out_of, checks, failures, pass, fail, error: self.error.clone().or(error), ..self }
    }

    /// The names that a table must have.
    fn names(&self) -> impl Iterator<Item = &String> {
        let Self { case, variant, error, reason, input, expected, output, tokens, cost, latency_ms, .. } = self;
        let others = [error, reason, input, expected, output, tokens, cost, latency_ms].into_iter().flatten();
        case.iter().chain(variant).chain(self.judging()).chain(others).chain(&self.scores).chain(&self.tags)
    }
}
