//! A JSON or JSONL file of no known tool. Its shape is found from an outline, and its rows are streamed where they can be.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::names::{self, CASE, GROUP, KEY, Name, VALUE};
use super::path::{self, Step};
use super::stated::is_beside_the_cases;
use crate::error::{Error, Result};
use crate::evals::input::ResultFile;
use crate::evals::input::json::Json;
use crate::evals::values::{items, members, owned_text, short_name};
use crate::message;

/// How many items of a long list the outline keeps.
const OUTLINE_ITEMS: usize = 1000;

pub type Take<'t> = dyn FnMut(&Value) -> Result<()> + Send + 't;

pub struct Document<'a> {
    file: &'a ResultFile,
    /// The content, with its long lists cut. The lines of JSONL are a list.
    pub outline: Value,
    is_cut: bool,
    /// Whether the outline is the rows of a table that was saved by columns.
    is_frame: bool,
}

impl<'a> Document<'a> {
    pub fn of(file: &'a ResultFile) -> Result<Self> {
        let (mut json, mut is_cut, mut values) = (Json::new(file.text(None)?), false, Vec::new());
        while json.peek()?.is_some() && values.len() < OUTLINE_ITEMS {
            values.push(outline(&mut json, &mut is_cut)?);
        }
        is_cut |= json.peek()?.is_some();
        let outline = if values.len() == 1 { values.remove(0) } else { values.into() };
        let mut document = Self { file, outline, is_cut, is_frame: false };
        if frame(&document.outline).is_some() {
            let rows = if is_cut { frame(&document.whole()?) } else { frame(&document.outline) };
            document = Self { file, outline: rows.unwrap_or_default(), is_cut: false, is_frame: true };
        }
        Ok(document)
    }

    pub fn is_jsonl(&self) -> bool {
        [".jsonl", ".ndjson"].iter().any(|ending| self.file.name.ends_with(ending))
    }

    pub fn first_record(&self) -> Option<&Value> {
        Some(items(&self.outline).first().unwrap_or(&self.outline)).filter(|record| record.is_object())
    }

    /// Each line, or each element of the list that the file is.
    pub fn each_record(&self, take: &mut Take) -> Result<()> {
        if self.is_frame {
            items(&self.outline).iter().try_for_each(take)
        } else {
            self.json()?.records(|row| take(&row))
        }
    }

    /// The rows at each path. With no paths, the file's own records.
    pub fn each_row(&self, paths: &[String], take: &mut Take) -> Result<()> {
        if paths.is_empty() {
            return self.each_record(take);
        }
        for path in paths {
            let list = (paths.len() > 1).then_some(path.as_str());
            let is_by_keys = !path.split('.').any(|key| key.is_empty() || key == "*" || key.parse::<isize>().is_ok());
            if is_by_keys && matches!(path::select(&self.outline, path)[..], [Value::Array(_)]) {
                stream(&mut self.json()?, path, &mut |row| take(&placed(row, None, list, &[])))?;
                continue;
            }
            let (whole, mut outcome) = (self.is_cut.then(|| self.whole()).transpose()?, Ok(()));
            path::visit(whole.as_ref().unwrap_or(&self.outline), path, &mut Vec::new(), &mut |steps, rows| {
                if outcome.is_ok() {
                    outcome = rows_in(rows, list, steps).try_for_each(|row| take(&row));
                }
            });
            outcome?;
        }
        Ok(())
    }

    /// Of two rows under one name, a parser keeps only the last.
    pub fn refuse_repeated_name(&self, path: &str) -> Result<()> {
        let is_keyed =
            self.outline.is_object() && path::select(&self.outline, path).iter().any(|rows| rows.is_object());
        if is_keyed { find_repeated_name(&mut self.json()?, path.trim_start_matches('.')) } else { Ok(()) }
    }

    fn json(&self) -> Result<Json<'_>> {
        self.file.text(None).map(Json::new)
    }

    fn whole(&self) -> Result<Value> {
        let (mut json, mut values) = (self.json()?, Vec::new());
        while json.peek()?.is_some() {
            values.push(json.value::<Value>()?);
        }
        Ok(if values.len() == 1 { values.remove(0) } else { values.into() })
    }
}

fn outline(json: &mut Json, is_cut: &mut bool) -> Result<Value> {
    if let Some(value) = json.small_value()? {
        return Ok(value);
    }
    let (mut object, mut list) = (Map::new(), Vec::new());
    match json.peek()? {
        Some(b'{') => {
            json.members(|json, key| outline(json, is_cut).map(|value| drop(object.insert(key.to_owned(), value))))?;
            Ok(object.into())
        }
        Some(b'[') => {
            json.elements(|json| {
                *is_cut |= list.len() == OUTLINE_ITEMS;
                if list.len() == OUTLINE_ITEMS {
                    json.skip()
                } else {
                    outline(json, is_cut).map(|item| list.push(item))
                }
            })?;
            Ok(list.into())
        }
        _ => json.value(),
    }
}

fn stream(json: &mut Json, path: &str, take: &mut (dyn FnMut(Value) -> Result<()> + Send)) -> Result<()> {
    if path.is_empty() {
        return json.each(take);
    }
    json.members(|json, key| match path::after(path, key) {
        Some(rest) if rest.is_empty() || json.peek()? == Some(b'{') => stream(json, rest, take),
        _ => json.skip(),
    })
}

fn find_repeated_name(json: &mut Json, path: &str) -> Result<()> {
    let (mut names, any) = (HashSet::new(), path::after(path, "*"));
    match (json.peek()?, any) {
        (Some(b'{'), _) => json.members(|json, key| match any.or(path::after(path, key)) {
            _ if (path.is_empty() || any.is_some()) && !names.insert(key.to_owned()) => {
                Err(Error::new(message!("sheet-two-rows", name = short_name(key)), message!("sheet-two-rows-help")))
            }
            Some(rest) if !path.is_empty() => find_repeated_name(json, rest),
            _ => json.skip(),
        }),
        (Some(b'['), Some(rest)) => json.elements(|json| find_repeated_name(json, rest)),
        _ => json.skip(),
    }
}

pub fn keyed(rows: &Value) -> impl Iterator<Item = (&str, &Value)> {
    members(rows).filter(|(key, row)| !is_beside_the_cases(key, row))
}

/// The elements of a list, or the members of an object that is keyed by name.
pub fn rows_in<'v>(rows: &'v Value, list: Option<&'v str>, steps: &'v [Step]) -> impl Iterator<Item = Value> + 'v {
    let all = keyed(rows).map(|(key, row)| (Some(key), row)).chain(items(rows).iter().map(|row| (None, row)));
    all.map(move |(key, row)| placed(row.clone(), key, list, steps))
}

/// The row, with columns for what its place says of it: its key, its group or case, and the labels of those.
fn placed(row: Value, key: Option<&str>, list: Option<&str>, steps: &[Step]) -> Value {
    let mut row = match row {
        Value::Object(row) => row,
        other => Map::from_iter([(VALUE.to_owned(), other)]),
    };
    row.extend(key.map(|key| (KEY.to_owned(), key.into())));
    let mut groups = Vec::from_iter(list.map(str::to_owned));
    for (key, holder) in steps {
        groups.extend(key.map(str::to_owned).or_else(|| group_name(holder)));
        for (name, value) in members(holder).filter(|(name, _)| Name::new(name).is_label()) {
            row.entry(name).or_insert_with(|| value.clone());
        }
    }
    let names_a_case = |(name, _): &(&str, &Value)| {
        Name::new(name).is_any(&[names::IDS, names::INPUTS, &["case", "case_name", "test", "test_name", "scenario"]])
    };
    if let Some((_, id)) = steps.last().and_then(|(_, holder)| members(holder).find(names_a_case)) {
        row.insert(CASE.to_owned(), id.clone());
    }
    row.extend((!groups.is_empty()).then(|| (GROUP.to_owned(), groups.join(" / ").into())));
    row.into()
}

/// A group that is told from the others only by its time is a run of its own, and so is named by that time.
fn group_name(holder: &Value) -> Option<String> {
    let fields = || {
        members(holder).chain(["summary", "config", "meta", "metadata"].iter().flat_map(|key| members(&holder[key])))
    };
    let named = |wanted: &[&str]| {
        let found = fields().filter(|(name, value)| value.is_string() && Name::new(name).is(wanted));
        Some(Vec::from_iter(found.filter_map(|(_, value)| owned_text(value))).join(" ")).filter(|name| !name.is_empty())
    };
    [names::VARIANTS, names::GROUPS, names::TIMES].into_iter().find_map(named).map(|name| short_name(&name))
}

/// The rows of a table that pandas saved in its `split` form, or column by column.
fn frame(root: &Value) -> Option<Value> {
    let row = |cells: &mut dyn Iterator<Item = (&str, &Value)>| {
        Value::from_iter(cells.map(|(name, cell)| (name, cell.clone())))
    };
    if let (Some(names), Some(data)) = (root["columns"].as_array(), root["data"].as_array()) {
        let names: Vec<&str> = names.iter().map(Value::as_str).collect::<Option<_>>()?;
        let fits = |cells: &Value| items(cells).len() == names.len();
        return data
            .iter()
            .map(|cells| fits(cells).then(|| row(&mut names.iter().copied().zip(items(cells)))))
            .collect();
    }
    let (_, first) = members(root).next()?;
    let is_input = |name: &str| Name::new(name).is_any(&[names::INPUTS, names::IDS]);
    if members(root).count() < 2 || !members(root).any(|(name, _)| is_input(name) || name == "trace_id") {
        return None;
    }
    match first {
        Value::Object(index) if !index.is_empty() && index.keys().all(|key| key.parse::<u64>().is_ok()) => {
            let fits =
                members(root).all(|(_, cells)| cells.as_object().is_some_and(|cells| cells.len() == index.len()));
            fits.then(|| {
                index.keys().map(|key| row(&mut members(root).map(|(name, cells)| (name, &cells[key])))).collect()
            })
        }
        Value::Array(index) if !index.is_empty() => {
            let fits = members(root).all(|(_, cells)| items(cells).len() == index.len());
            fits.then(|| {
                (0..index.len()).map(|at| row(&mut members(root).map(|(name, cells)| (name, &cells[at])))).collect()
            })
        }
        _ => None,
    }
}
