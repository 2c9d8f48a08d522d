//! Makes a trial of each row, as a layout says.

use std::collections::HashSet;

use jiff::Timestamp;
use serde_json::Value;

use super::layout::{Found, Layout};
use super::names::GROUP;
use super::path::{field, select};
use super::wording::Wording;
use super::{belying, cell};
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::identity::Ties;
use crate::evals::input::{amount, no_column, wrong_value};
use crate::evals::safety::{OFF, is_bare_safety, says_failed, says_safety};
use crate::evals::values::{self, add_once, brief, folded, members, owned_text, text, texts};
use crate::evals::{Score, Trial, Verdict, case_id, grades, identity};
use crate::message;

pub struct Rows<'a> {
    layout: &'a Layout,
    /// The named columns that no record has had so far.
    unseen: Vec<&'a str>,
    used: HashSet<String>,
    first_keys: Vec<String>,
    ties: Ties,
    /// The column that may date the run, its earliest cell, and its first and last time.
    time: Option<String>,
    earliest: Value,
    span: Option<(Timestamp, Timestamp)>,
    /// Whether the last row that had a category was about safety.
    is_under_safety: bool,
    /// Whether a row below such a one did not pass and has no category, as where a sheet names each only once.
    may_be_safety: bool,
}

fn cell_of<'v>(record: &'v Value, name: &Option<String>) -> &'v Value {
    name.as_ref().and_then(|name| field(record, name)).unwrap_or(&Value::Null)
}

impl<'a> Rows<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let unseen = Vec::from_iter(layout.columns.names().map(String::as_str));
        let used = unseen.iter().map(|name| folded(name)).collect();
        Self {
            layout,
            unseen,
            used,
            first_keys: Vec::new(),
            ties: Ties::default(),
            time: layout.found.as_ref().and_then(|found| found.time.clone()),
            earliest: Value::Null,
            span: None,
            is_under_safety: false,
            may_be_safety: false,
        }
    }

    pub fn read(&mut self, record: &Value, collector: &mut Collector) -> Result<()> {
        self.unseen.retain(|name| field(record, name).is_none());
        if self.first_keys.is_empty() {
            self.first_keys = members(record).map(|(key, _)| key.to_owned()).collect();
            let is_time = |key: &&String| !self.used.contains(&folded(key)) && Wording::of(key).is_time();
            let surest = self.first_keys.iter().filter(is_time).min_by_key(|key| Wording::of(key).is_bare_date());
            self.time = self.time.take().or(surest.cloned());
        }
        self.note_time(cell_of(record, &self.time));
        crate::sensitive::remember_members(record);
        let (layout, columns) = (self.layout, &self.layout.columns);
        let get = |name| cell_of(record, name);
        let mut trial = self.identify(get(&columns.case), get(&columns.input), collector.run.trials)?;
        let variants = layout.variants.iter().filter_map(|name| owned_text(field(record, name)?));
        trial.variant = Vec::from_iter(variants).join(" / ");
        if let Some(found) = &layout.found {
            let scopes = found.scopes.iter().filter_map(|name| text(field(record, name)?));
            // Rotating keeps id 1 of set 2 apart from id 2 of set 1.
            trial.case = scopes.fold(trial.case, |case, scope| case.rotate_left(1) ^ case_id(&scope));
            trial.case ^= found.list.as_deref().map_or(0, case_id);
            found.list.iter().for_each(|list| trial.tag_text(GROUP, list));
            if found.has_stray_twins {
                let twins = self.ties.rank(trial.case ^ case_id(&trial.variant), collector.run.trials as u128);
                trial.case = trial.case.wrapping_add(twins.into());
            }
        }
        trial.reason = reason(get(&columns.reason));
        self.tag(&mut trial, record);
        collector.run.shows_safety |=
            !columns.tags.is_empty() || trial.tags.iter().any(|(key, _)| key == "category" || key == "tag");
        for (nth, name) in columns.scores.iter().enumerate() {
            // A row need not have a number that is only reported.
            let Some(value) = field(record, name).or((nth < layout.deciding).then_some(&Value::Null)) else { continue };
            trial.scores.push(
                grades::score(name, value).ok_or_else(|| wrong_value(name, value, message!("results-number-help")))?,
            );
        }
        let amount = |name| amount(Option::as_deref(name).unwrap_or_default(), get(name));
        (trial.tokens, trial.cost, trial.latency_ms) =
            (amount(&columns.tokens)?, amount(&columns.cost)?, amount(&columns.latency_ms)?);
        trial.set_text(collector.keeps_text(), get(&columns.input), get(&columns.expected), get(&columns.output));
        match values::error(get(&columns.error)) {
            Some(error) => trial.fail_with(Verdict::Errored, &error),
            None => self.judge(&mut trial, record)?,
        }
        layout.found.iter().for_each(|found| add_found(found, &mut trial, record, collector));
        belying::note_failed_parts(record, &mut trial);
        match ["category", "カテゴリ", "分類", "区分"].iter().find_map(|name| field(record, name)).map(text) {
            Some(Some(category)) => self.is_under_safety = says_safety(&category),
            Some(None) => self.may_be_safety |= self.is_under_safety && trial.verdict != Verdict::Passed,
            None => {}
        }
        collector.graded_on_first(layout.deciding.min(trial.scores.len()), trial);
        Ok(())
    }

    fn note_time(&mut self, cell: &Value) {
        let Some(time) = values::timestamp(cell) else { return };
        if self.span.is_none_or(|(first, _)| time < first) {
            self.earliest = cell.clone();
        }
        self.span = Some(self.span.map_or((time, time), |(first, last)| (first.min(time), last.max(time))));
    }

    fn identify(&mut self, id: &Value, input: &Value, position: usize) -> Result<Trial> {
        let (columns, found) = (&self.layout.columns, self.layout.found.as_ref());
        let mut trial = Trial { case: identity::of(&[input]), ..Trial::default() };
        match text(id) {
            Some(id) => {
                let (asked, id) = (trial.case, id.trim());
                // An id that was only guessed may be one that each group of cases counts from 1.
                trial.case = if found.is_some() { self.ties.case(case_id(id), asked) } else { case_id(id) };
                trial.name = id.to_owned();
                trial.name_safety(id);
            }
            None if !input.is_null() => trial.name_by_input(input),
            None if found.is_some() => {
                trial.name = format!("row {}", position + 1);
                trial.case = case_id(&trial.name);
            }
            None => {
                let key = columns.case.as_ref().or(columns.input.as_ref()).map_or("", String::as_str);
                let blank = || Error::new(message!("results-lacks-key", key), message!("results-blank-id-help"));
                return Err(if self.unseen.contains(&key) { no_column(key, &self.first_keys) } else { blank() });
            }
        }
        Ok(trial)
    }

    /// Every column that has a say must pass, and one at least must have it.
    fn judge(&self, trial: &mut Trial, record: &Value) -> Result<()> {
        let columns = &self.layout.columns;
        let read = |name: &str, value: &Value| {
            let help = || {
                message!(
                    "results-verdict-word-help",
                    word = values::shell_word(&values::short_name(&text(value).unwrap_or_default()))
                )
            };
            cell::verdict(value, columns).ok_or_else(|| wrong_value(name, value, help()))
        };
        let cells =
            |name: &str| if name.contains('*') { select(record, name) } else { Vec::from_iter(field(record, name)) };
        let mut verdicts = Vec::new();
        match (&columns.verdict, &columns.out_of) {
            (Some(passed), Some(all)) => {
                let [passed, all] = [passed, all].map(|name| amount(name, field(record, name).unwrap_or(&Value::Null)));
                verdicts.push(passed?.zip(all?).map_or(Verdict::Unscored, |(passed, all)| cell::out_of(passed, all)));
            }
            (Some(name), None) => {
                verdicts = cells(name).into_iter().map(|value| read(name, value)).collect::<Result<_>>()?;
                verdicts.extend(verdicts.is_empty().then_some(Verdict::Unscored));
            }
            _ => {}
        }
        for name in &columns.checks {
            for verdict in cells(name).into_iter().map(|value| read(name, value)) {
                match verdict? {
                    Verdict::Unscored if !name.contains('*') => {}
                    verdict => verdicts.push(verdict),
                }
            }
            if let Some(value) = field(record, name).filter(|_| !name.contains('*')) {
                trial.scores.extend(check(name, cell::verdict(value, columns)));
            }
        }
        if let Some(name) = &columns.failures {
            let is_off =
                |listed: &Value| !listed.is_array() && text(listed).is_some_and(|text| OFF.contains(&&*folded(&text)));
            let listed = field(record, name).map(|listed| values::error(listed).filter(|_| !is_off(listed)));
            if listed.as_ref().is_some_and(Option::is_some) {
                trial.name_safety(name);
            }
            verdicts.extend(listed.map(|listed| Verdict::of(listed.is_none())));
            trial.reason = reason(cell_of(record, &columns.failures)).or(trial.reason.take());
        }
        if columns.judging().next().is_some() {
            let worst_first = [Verdict::Failed, Verdict::Errored, Verdict::Unscored, Verdict::Skipped, Verdict::Passed];
            trial.verdict = worst_first.into_iter().find(|one| verdicts.contains(one)).unwrap_or(Verdict::Unscored);
        }
        Ok(())
    }

    fn tag(&self, trial: &mut Trial, record: &Value) {
        let tag = |trial: &mut Trial, name: &str, value: &Value| {
            if value.is_object() {
                trial.tag_all(value)
            } else {
                trial.tag(name, value)
            }
            // Only the name of the object shows whether `safety: false` is a grade.
            for (key, off) in members(value).filter(|(key, inner)| **inner == false && is_bare_safety(key)) {
                trial.tag(&format!("{name}.{key}"), off);
            }
        };
        match &self.layout.found {
            Some(found) => {
                for (key, value) in found.tags.iter().filter_map(|(name, key)| Some((key, field(record, name)?))) {
                    tag(trial, key, value);
                }
            }
            None => {
                let others = members(record).map(|(name, value)| (folded(name), value));
                others.filter(|(name, _)| !self.used.contains(name)).for_each(|(name, value)| tag(trial, &name, value));
            }
        }
        // A column that `tags` leaves out still marks a safety case, a hold-out or a control.
        if !self.layout.columns.tags.is_empty() {
            trial.tags.retain(|(key, value)| says_failed(key, value));
        }
        for name in &self.layout.columns.tags {
            tag(trial, name, field(record, name).unwrap_or(&Value::Null));
        }
    }

    /// A column that no record has is a slip, but for those that only a failure fills.
    pub fn finish(self, collector: &mut Collector) -> Result<()> {
        collector.run.shows_safety &= !self.may_be_safety;
        if let Some((name, (first, last))) = self.time.as_ref().zip(self.span)
            && Wording::of(name).dates_a_run(first, last)
        {
            collector.run.start_at(&self.earliest);
            if Wording::of(name).is_bare_date() {
                collector.note(message!("sheet-bare-date", heading = name.as_str()));
            }
        }
        let on_failure = [self.layout.columns.error.as_deref(), self.layout.columns.reason.as_deref()];
        match self.unseen.iter().find(|name| !self.first_keys.is_empty() && !on_failure.contains(&Some(name))) {
            Some(name) => Err(no_column(name, &self.first_keys)),
            None => Ok(()),
        }
    }
}

fn reason(value: &Value) -> Option<String> {
    Some(brief(&texts(value).join("; "))).filter(|reason| !reason.is_empty())
}

fn check(name: &str, verdict: Option<Verdict>) -> Option<Score> {
    matches!(verdict?, Verdict::Passed | Verdict::Failed)
        .then(|| Score::of_verdict(name, verdict == Some(Verdict::Passed)))
}

/// Whether an error starts by saying that the model could not be reached.
fn is_of_the_service(error: &str) -> bool {
    let start = error[..error.floor_char_boundary(32)].to_lowercase().replace([' ', '_'], "");
    let signs =
        ["apierror", "apiconnection", "apitimeout", "ratelimit", "connectionerror", "requesttimedout", "overloaded"];
    signs.iter().any(|sign| start.contains(sign)) && !start.contains("expect") && !start.contains("assert")
}

fn add_found(found: &Found, trial: &mut Trial, record: &Value, collector: &mut Collector) {
    let get = |name| cell_of(record, name);
    let status = cell::usual(get(&found.status));
    match values::error(get(&found.error)) {
        _ if status == Some(Verdict::Skipped) || cell::usual(get(&found.skipped)) == Some(Verdict::Passed) => {
            trial.verdict = Verdict::Skipped;
        }
        // Many runners put the failed assertion there, and a rerun must not clear a wrong answer.
        Some(error)
            if trial.verdict == Verdict::Failed && status != Some(Verdict::Errored) && !is_of_the_service(&error) =>
        {
            trial.reason = Some(brief(&error));
        }
        Some(error) => trial.fail_with(Verdict::Errored, &error),
        None if status == Some(Verdict::Errored) && trial.verdict != Verdict::Failed => {
            trial.verdict = Verdict::Errored
        }
        None => {}
    }
    trial.scores.extend(found.checks.iter().filter_map(|name| check(name, cell::usual(field(record, name)?))));
    trial.latency_ms = trial.latency_ms.or(values::milliseconds(get(&found.seconds)));
    add_once(&mut collector.run.models, owned_text(get(&found.model)));
}
