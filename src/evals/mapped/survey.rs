//! What each column of a table holds, from one pass over all its rows.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::{Map, Value};

use super::cell;
use super::names::{self, Claim, Name};
use super::wording::Wording;
use crate::evals::values::{self, is_one_of, items, members};
use crate::evals::{Columns, Verdict, identity};

const MAX_COLUMNS: usize = 1000;
/// How deep a column may lie in its row.
const MAX_DEPTH: usize = 3;
/// A column with more different values, or longer ones, holds text and not words.
const MAX_WORDS: usize = 8;
const WORD_BYTES: usize = 40;

#[derive(Default)]
pub struct Survey {
    pub rows: usize,
    columns: IndexMap<String, Column, FxBuildHasher>,
    /// The positions of the columns that may hold a row's error.
    errors: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    Absent,
    Blank,
    Empty,
    Says(Verdict),
    Other,
}

#[derive(Default)]
pub struct Column {
    pub path: String,
    pub name: Name,
    pub claim: Option<Claim>,
    pub booleans: usize,
    pub numbers: usize,
    pub texts: usize,
    pub lists: usize,
    pub objects: usize,
    /// Its first few different texts.
    pub words: IndexMap<String, Cell, FxBuildHasher>,
    pub longest: usize,
    pub range: (f64, f64),
    /// Of its numbers, and the lengths of its lists and objects.
    pub sum: f64,
    cells: Vec<Cell>,
    /// For each row, the place of its text in `words`, from 1.
    places: Vec<u8>,
    holds_parts: bool,
    judges: bool,
    /// Whether some cell says "fail" in so many words.
    pub has_plain_failure: bool,
    /// Whether its name says that it may tell rows apart.
    is_naming: bool,
    /// A hash for each row, where it is naming.
    hashes: Vec<u64>,
}

impl Survey {
    /// In a red team's table, it is the attack that succeeds.
    pub fn is_of_attacks(&self) -> bool {
        self.columns().any(|column| column.name.has(super::names::ATTACKS))
    }

    pub fn add(&mut self, row: &Value) {
        self.add_members(row, &mut String::with_capacity(64), 0);
        self.rows += 1;
    }

    fn add_members(&mut self, object: &Value, path: &mut String, depth: usize) {
        let start = path.len();
        for (key, value) in members(object) {
            path.push_str(key);
            self.add_value(value, path, depth);
            path.truncate(start);
        }
    }

    fn add_value(&mut self, value: &Value, path: &mut String, depth: usize) {
        let Some(index) = self.columns.get_index_of(path.as_str()).or_else(|| self.add_column(path)) else { return };
        let column = &mut self.columns[index];
        column.add(self.rows, value);
        if depth < MAX_DEPTH && value.is_object() {
            path.push('.');
            self.add_members(value, path, depth + 1);
        } else if depth < MAX_DEPTH && value.is_array() && column.holds_parts {
            path.push_str(".*.");
            items(value).iter().for_each(|part| self.add_members(part, path, depth + 1));
        }
    }

    fn add_column(&mut self, path: &str) -> Option<usize> {
        let (column, index) = (self.columns.len() < MAX_COLUMNS).then(|| (Column::new(path), self.columns.len()))?;
        self.errors.extend((column.name.depth() == 0 && column.name.is(names::ERRORS)).then_some(index));
        self.columns.insert(path.to_owned(), column);
        Some(index)
    }

    /// Those that have a value somewhere.
    pub fn columns(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.values().filter(|column| column.booleans + column.numbers + column.texts + column.lists > 0)
    }

    /// The paths of the columns that hold objects.
    pub fn objects(&self) -> impl Iterator<Item = &str> {
        self.columns.values().filter(|column| column.objects > 0).map(|column| &*column.path)
    }

    /// The shallowest column with one of these names, and of those the one that the list prefers.
    pub fn named(&self, names: &[&str], fits: impl Fn(&Column) -> bool) -> Option<&Column> {
        let near_the_top = self.columns.values().filter(|column| column.name.depth() <= 1);
        let ranked = near_the_top.filter_map(|it| Some(((it.name.depth(), it.name.rank_in(names)?), it)));
        ranked.filter(|(_, column)| fits(column)).min_by_key(|(rank, _)| *rank).map(|(_, column)| column)
    }

    /// Whether some column adds up to this, as the rows' checks, repeats or points may.
    pub fn has_sum(&self, total: f64) -> bool {
        self.columns.values().any(|column| {
            column.sum == total && !column.name.is(names::IDS) && (column.objects == 0 || column.holds_parts)
        })
    }

    pub fn get(&self, path: &str) -> Option<&Column> {
        self.columns.get(path)
    }

    /// A number in every row is how far off the answer was, and one in a few rows is an error's code.
    pub fn error(&self) -> Option<&Column> {
        let columns = self.errors.iter().map(|index| &self.columns[*index]);
        let columns = columns.filter(|column| column.numbers < self.rows);
        columns
            .min_by_key(|column| column.booleans + column.numbers + column.texts + column.lists + column.objects == 0)
    }

    /// The columns that may hold an error under a longer name, or inside an object. `abs_error: 0.3` is a measure.
    pub fn other_errors(&self) -> impl Iterator<Item = &Column> {
        self.columns().filter(|it| {
            let are_statuses = it.numbers < self.rows && it.range.0 >= 400.0 && it.range.1 < 600.0;
            let is_measure =
                it.is_numeric() && !are_statuses && !it.name.is(&["errors"]) && !it.name.has(&["has", "is"]);
            let wording = Wording::of(&it.path);
            !it.path.contains('*')
                && !is_measure
                && wording.is_error()
                && (!wording.may_sort_mistakes() || it.tells_of_a_failed_call())
        })
    }

    pub fn has_error(&self, row: usize) -> bool {
        self.error().is_some_and(|error| error.is_filled(row) && !error.fails(row))
    }

    /// The verdict and the checks that these settings name.
    pub fn deciding(&self, columns: &Columns) -> Vec<&Column> {
        let paths = columns.verdict.iter().filter(|_| columns.out_of.is_none()).chain(&columns.checks);
        paths.filter_map(|path| self.get(path)).collect()
    }

    pub fn passes(&self, deciding: &[&Column], row: usize) -> bool {
        deciding.iter().any(|column| column.passes(row))
            && deciding.iter().all(|it| it.passes(row) || !it.is_filled(row))
    }

    /// How many different combinations of values these columns have.
    pub fn distinct(&self, columns: &[&Column]) -> usize {
        let hash = |row: usize| {
            let hashes = columns.iter().map(|column| column.code(row));
            hashes.fold(0u64, |all, one| all.rotate_left(21) ^ one)
        };
        (0..self.rows).map(hash).collect::<FxHashSet<_>>().len()
    }

    pub fn any_row(&self, holds: impl Fn(usize) -> bool) -> bool {
        (0..self.rows).any(holds)
    }
}

impl Cell {
    fn of(value: &Value) -> Self {
        match cell::usual(value) {
            Some(Verdict::Unscored) => Self::Blank,
            Some(verdict) => Self::Says(verdict),
            None if value.as_array().is_some_and(Vec::is_empty) => Self::Empty,
            None if value.as_object().is_some_and(Map::is_empty) => Self::Empty,
            None if value
                .as_str()
                .is_some_and(|text| is_one_of(text, &["no error", "no errors", "エラーなし", "[]", "{}"])) =>
            {
                Self::Empty
            }
            None => Self::Other,
        }
    }
}

impl Column {
    fn new(path: &str) -> Self {
        let name = Name::new(path);
        let naming = [names::IDS, names::INPUTS, names::VARIANTS, names::SETTINGS, names::SCOPES];
        Self {
            path: path.to_owned(),
            claim: if path == names::VALUE { Some(Claim::Correct) } else { name.claim() },
            is_naming: name.is_any(&naming) || name.is_title() || name.is_repeat() || path.starts_with('_'),
            holds_parts: name.is_parts(),
            name,
            range: (f64::INFINITY, f64::NEG_INFINITY),
            ..Self::default()
        }
    }

    fn add(&mut self, row: usize, value: &Value) {
        let known = value.as_str().and_then(|text| self.words.get(text)).copied();
        let cell = known.unwrap_or_else(|| Cell::of(value));
        self.cells.resize(row + 1, Cell::Absent);
        // Under a `*` a row has several values, and the worst stands.
        if matches!(self.cells[row], Cell::Absent | Cell::Says(Verdict::Passed)) || cell == Cell::Other {
            self.cells[row] = cell;
        }
        match (value, values::number(value)) {
            _ if cell == Cell::Blank => {}
            (_, Some(number)) => {
                (self.numbers, self.sum) = (self.numbers + 1, self.sum + number);
                self.range = (self.range.0.min(number), self.range.1.max(number));
            }
            (Value::Bool(_), _) => self.booleans += 1,
            (Value::String(text), _) if cell != Cell::Other && is_one_of(text, &["true", "false"]) => {
                self.booleans += 1
            }
            (Value::String(text), _) => {
                (self.texts, self.longest) = (self.texts + 1, self.longest.max(text.len()));
                self.judges |= known.is_none() && is_of_right_and_wrong(text, cell);
                self.has_plain_failure |=
                    known.is_none() && cell == Cell::Says(Verdict::Failed) && cell::is_plain_failure(text);
                if known.is_none() && self.words.len() <= MAX_WORDS && text.len() <= WORD_BYTES {
                    self.words.insert(text.clone(), cell);
                }
            }
            (Value::Array(list), _) => (self.lists, self.sum) = (self.lists + 1, self.sum + list.len() as f64),
            _ => (self.objects, self.sum) = (self.objects + 1, self.sum + members(value).count() as f64),
        }
        if self.is_naming {
            self.hashes.resize(row + 1, 0);
            self.hashes[row] = identity::of(&[value]) as u64;
        } else if let Some(place) =
            value.as_str().filter(|_| self.has_few_words()).and_then(|it| self.words.get_index_of(it))
        {
            self.places.resize(row + 1, 0);
            self.places[row] = place as u8 + 1;
        }
    }

    /// Equal for rows with equal values, where the column is naming, boolean or of few words.
    fn code(&self, row: usize) -> u64 {
        let of_label = || FxBuildHasher.hash_one((self.places.get(row).unwrap_or(&0), self.passes(row)));
        if self.is_naming { self.hashes.get(row).copied().unwrap_or(0) } else { of_label() }
    }

    pub fn cell(&self, row: usize) -> Cell {
        self.cells.get(row).copied().unwrap_or(Cell::Absent)
    }

    pub fn tells_of_a_failed_call(&self) -> bool {
        const SIGNS: [&str; 8] =
            ["timeout", "timedout", "ratelimit", "connection", "apierror", "servererror", "タイムアウト", "接続"];
        self.words.iter().any(|(word, cell)| {
            let letters = values::folded(word).replace([' ', '_', '-'], "");
            *cell == Cell::Says(Verdict::Errored)
                || !word.contains(' ') && (word.ends_with("Error") || word.ends_with("Exception"))
                || SIGNS.iter().any(|sign| letters.contains(sign))
        })
    }

    /// The row's text, where the column has few.
    pub fn word(&self, row: usize) -> Option<&str> {
        let place = usize::from(*self.places.get(row)?).checked_sub(1)?;
        self.words.get_index(place).map(|(word, _)| word.as_str())
    }

    pub fn is_filled(&self, row: usize) -> bool {
        !matches!(self.cell(row), Cell::Absent | Cell::Blank | Cell::Empty)
    }

    pub fn passes(&self, row: usize) -> bool {
        self.cell(row) == Cell::Says(Verdict::Passed)
    }

    pub fn fails(&self, row: usize) -> bool {
        self.cell(row) == Cell::Says(Verdict::Failed)
    }

    pub fn has_verdicts(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Says(_)))
    }

    pub fn has_passes(&self) -> bool {
        self.cells.contains(&Cell::Says(Verdict::Passed))
    }

    /// Whether some cell is neither a verdict nor blank.
    pub fn has_other_cells(&self) -> bool {
        self.lists + self.objects > 0 || self.cells.contains(&Cell::Other)
    }

    pub fn has_only_verdicts(&self) -> bool {
        self.has_verdicts() && !self.has_other_cells()
    }

    pub fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.booleans + self.texts + self.lists + self.objects == 0
    }

    pub fn is_boolean(&self) -> bool {
        let is_yes_or_no = self.words.keys().all(|word| is_one_of(word, &["yes", "no", "y", "n"]));
        self.booleans + self.texts > 0 && self.numbers == 0 && is_yes_or_no && self.has_only_verdicts()
    }

    /// Whether it holds 1 and 0, and its name, not the values of one run, says that they are a pass and a failure.
    pub fn is_binary(&self) -> bool {
        self.name.is_binary() && self.has_only_verdicts()
    }

    /// Whether it has a few short texts, as a label or a grade has.
    pub fn has_few_words(&self) -> bool {
        self.texts > 0 && self.words.len() <= MAX_WORDS && self.longest <= WORD_BYTES
    }

    pub fn unknown_words(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|(_, cell)| **cell == Cell::Other).map(|(word, _)| word)
    }

    /// Whether some of its words are of right and wrong.
    pub fn judges(&self) -> bool {
        self.judges
    }
}

/// `success`, `ok` and `failed` may only say whether a call went through.
fn is_of_right_and_wrong(text: &str, cell: Cell) -> bool {
    let of_calls =
        ["success", "succeeded", "ok", "failure", "failed", "yes", "no", "y", "n", "partial", "成功", "失敗"];
    let first = || text.split(|c: char| c.is_ascii_punctuation()).next().unwrap_or_default();
    matches!(cell, Cell::Says(Verdict::Passed | Verdict::Failed))
        && !is_one_of(first(), &of_calls)
        && cell::share(text).is_none()
}
