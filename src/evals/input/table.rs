//! CSV and its relatives, with the separator and the header row found from the content.

use std::io::{self, Read, Take};

use csv::{ByteRecord, ReaderBuilder};
use encoding_rs::Encoding;
use serde_json::{Map, Value};

use super::faults::{MAX_RECORD_BYTES, damaged, not_utf8, record_too_large, unreadable};
use super::file::ResultFile;
use super::totals::{Totals, names_a_figure};
use crate::error::{Error, Result};
use crate::evals::values::{is_one_of, number_in, verdict_in};
use crate::message;
use crate::order::Order;

const SEPARATORS: [u8; 4] = *b",\t;|";
/// How far down a header may stand.
pub const MAX_TITLE_ROWS: usize = 50;
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
const MAX_HEAD_BYTES: u64 = 1 << 20;
/// A line put after the file. An unclosed quote swallows it, with every row in between.
const END_MARK: &str = "\n\u{4}\n";

/// The cells of a row that has some, and its line in a text file or its number in a workbook.
#[derive(Debug, Clone, Default)]
pub struct Row {
    pub number: usize,
    pub cells: Vec<String>,
}

pub struct Table<'a> {
    pub header: Row,
    reader: csv::Reader<Take<Box<dyn Read + 'a>>>,
    record: ByteRecord,
    separator: char,
}

/// The rows that could be a file's header, under each separator.
pub struct Headers<'a> {
    file: &'a ResultFile,
    encoding: Option<&'static Encoding>,
    candidates: Vec<(u8, Row)>,
}

impl Row {
    /// `rows` are in the order of their file.
    pub fn is_among(&self, rows: &[Self]) -> bool {
        rows.binary_search_by_key(&self.number, |row| row.number).is_ok()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// Whether it is a label and numbers, as a row of totals is.
    fn has_only_figures(&self) -> bool {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).skip(1).all(|cell| number_in(cell).is_some())
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

/// A ditto mark does not repeat a longer text, which each row would have to read again.
const DITTO_BYTES: usize = 1024;

pub fn is_ditto(cell: &str) -> bool {
    cell.len() < 16 && ["〃", "″", "同上", "ditto", "same as above"].iter().any(|mark| mark.eq_ignore_ascii_case(cell))
}

/// Puts the cell above in place of each ditto mark.
pub fn fill_dittos(rows: &mut [Row]) {
    for at in 1..rows.len() {
        for column in 0..rows[at].cells.len() {
            if is_ditto(rows[at].cell(column)) && rows[at - 1].cell(column).len() <= DITTO_BYTES {
                rows[at].cells[column] = rows[at - 1].cell(column).to_owned();
            }
        }
    }
}

impl<'a> Headers<'a> {
    pub fn of(file: &'a ResultFile, encoding: Option<&str>) -> Result<Self> {
        let named = |label: &str| {
            let label = if label.eq_ignore_ascii_case("cp932") { "shift_jis" } else { label };
            let unknown =
                || Error::new(message!("results-unknown-encoding", label), message!("results-unknown-encoding-help"));
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
        };
        let encoding = encoding.map(named).transpose()?.filter(|encoding| *encoding != encoding_rs::UTF_8);
        let mut candidates = Vec::new();
        for separator in SEPARATORS {
            let mut table = Table::new(Box::new(file.text(encoding)?.take(MAX_HEAD_BYTES)), separator);
            // A fault under one separator may be none under another, and is met again if it is real.
            let rows = std::iter::from_fn(|| table.next_row().ok().flatten());
            candidates.extend(rows.take(MAX_TITLE_ROWS).map(|row| (separator, row)));
        }
        candidates.order_by_key(|(_, row)| row.number);
        Ok(Self { file, encoding, candidates })
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.candidates.iter().map(|(_, row)| row)
    }

    /// The rows from the likeliest header on: the first that is as wide as most, under the separator that splits most.
    pub fn widest_rows(&self) -> impl Iterator<Item = &Row> {
        let under =
            |separator| self.candidates.iter().filter(move |(other, _)| *other == separator).map(|(_, row)| row);
        let as_wide = |(separator, row): &(u8, Row)| {
            under(*separator).filter(|other| other.cells.len() == row.cells.len()).count()
        };
        let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let split = self.candidates.iter().filter(|(_, row)| filled(row) > 1);
        let best = split.rev().max_by_key(|candidate| (as_wide(candidate), candidate.1.cells.len()));
        best.into_iter().flat_map(move |(separator, first)| under(*separator).filter(|row| row.number >= first.number))
    }

    /// The table under the first row that fits.
    pub fn table(&self, fits: impl Fn(&[String]) -> bool) -> Result<Option<Table<'a>>> {
        let Some((separator, header)) = self.candidates.iter().find(|(_, row)| fits(&row.cells)) else {
            return Ok(None);
        };
        let mut table = Table::new(self.file.text(self.encoding)?, *separator);
        while table.next_row()?.is_some_and(|row| row.number < header.number) {}
        table.header =
            Row { number: header.number, cells: header.cells.iter().map(|name| name.trim().into()).collect() };
        Ok(Some(table))
    }

    /// The error for a file with no header that fits: its encoding, if that is what hides the header.
    pub fn explain(&self, no_header: Error) -> Error {
        let Ok(text) = self.file.text(self.encoding) else { return no_header };
        let mut table = Table::new(Box::new(text.take(MAX_HEAD_BYTES)), 0x1f);
        let first_fault = (0..MAX_TITLE_ROWS).find_map(|_| table.next_row().err());
        let bytes = table.record.as_slice();
        first_fault.filter(|_| str::from_utf8(bytes).is_err() && !bytes.contains(&0)).unwrap_or(no_header)
    }
}

impl<'a> Table<'a> {
    fn new(text: Box<dyn Read + 'a>, separator: u8) -> Self {
        let text: Box<dyn Read> = Box::new(LineFeeds { text, after_return: false }.chain(END_MARK.as_bytes()));
        let reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.take(0));
        Self { header: Row::default(), reader, record: ByteRecord::new(), separator: separator.into() }
    }

    pub fn next_row(&mut self) -> Result<Option<Row>> {
        let mut row = Row::default();
        Ok(self.read_into(&mut row)?.then_some(row))
    }

    /// Keeps the row's memory for the next one. `false` at the end.
    fn read_into(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            self.reader.get_mut().set_limit(MAX_RECORD_BYTES as u64);
            let more = self.reader.read_byte_record(&mut self.record);
            if !more.map_err(unreadable)? {
                return Ok(false);
            }
            let number = self.first_line();
            match self.record.as_slice() {
                _ if self.reader.get_ref().limit() == 0 => return Err(record_too_large().at_line(number)),
                _ if self.record.len() > MAX_COLUMNS => {
                    let cause = message!("results-too-many-cells", limit = MAX_COLUMNS);
                    return Err(Error::new(cause, message!("results-too-many-cells-help")).at_line(number));
                }
                b"\x04" => continue,
                bytes if bytes.ends_with(END_MARK.as_bytes()) => {
                    return Err(damaged(message!("results-open-quote")).at_line(number));
                }
                _ => {}
            }
            row.number = number;
            row.cells.resize(self.record.len(), String::new());
            for (cell, bytes) in row.cells.iter_mut().zip(&self.record) {
                let text =
                    str::from_utf8(bytes).map_err(|_| not_utf8(message!("results-encoding-help")).at_line(number))?;
                text.clone_into(cell);
            }
            if !row.is_blank() {
                return Ok(true);
            }
        }
    }

    /// The record's own position is that of the empty lines before it.
    fn first_line(&self) -> usize {
        let start = self.record.position().map_or(1, csv::Position::line) as usize;
        let inner = memchr::memchr_iter(b'\n', self.record.as_slice()).count();
        let end = self.reader.position().line() as usize;
        end.saturating_sub(inner + 1).max(start)
    }

    /// Gives `take` each row of a table that a program wrote, in which every row is as long as the header.
    pub fn rows(&mut self, mut take: impl FnMut(&Row, &Row) -> Result<()>) -> Result<()> {
        let width = self.header.cells.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let (mut totals, mut row) = (Totals::default(), Row::default());
        let mut is_in_summary = false;
        while self.read_into(&mut row)? {
            // Below a heading of its own, a summary has a name and a value in each row.
            let filled = || row.cells.iter().filter(|cell| !cell.trim().is_empty());
            let heading = row.cell(0).trim_matches(['-', '=', '#', ':', ' ']);
            is_in_summary |= width > 2 && is_one_of(heading, &["summary", "集計"]) && filled().count() == 1;
            let is_figure = || names_a_figure(heading) && row.cells.iter().skip(1).all(|it| verdict_in(it).is_none());
            if row.cells == ["```"] || is_in_summary && filled().count() <= 2 && is_figure() {
                continue;
            }
            let spills = (self.header.cells.len()..row.cells.len()).any(|column| !row.cell(column).is_empty());
            if row.cells.len() < width || spills {
                let cause = message!("results-row-width", cells = row.cells.len(), width);
                return Err(Error::new(cause, message!("results-row-width-help")).at_line(row.number));
            }
            if self.has_swallowed_rows(&row) {
                let error = Error::new(message!("sheet-stray-quote"), message!("sheet-stray-quote-help"));
                return Err(error.at_line(row.number));
            }
            if row.cells != self.header.cells && !(row.has_only_figures() && totals.are_in(&row.cells)) {
                take(&self.header, &row).map_err(|error| error.at_line(row.number))?;
                totals.add(&row.cells);
            }
        }
        Ok(())
    }

    /// Two stray quotes make one cell of all that lies between them. Each of its lines then completes a row.
    fn has_swallowed_rows(&self, row: &Row) -> bool {
        let last = self.header.cells.len().saturating_sub(1);
        row.cells.iter().enumerate().any(|(column, cell)| {
            let Some((first, rest)) = cell.split_once('\n') else { return false };
            let (middle, end) = rest.rsplit_once('\n').unwrap_or(("", rest));
            let separators = |line: &str| line.matches(self.separator).count();
            separators(first) + column == last
                && separators(end) == column
                && middle.lines().all(|line| separators(line) == last)
                && cell
                    .split([self.separator, '\n'])
                    .any(|word| is_one_of(word, &["false", "fail", "failed", "ng", "不合格"]))
        })
    }

    /// As `rows`, with each row as the object that a JSONL file would hold. One object is filled anew for each, so a
    /// ditto mark leaves the value from above.
    pub fn each_record(&mut self, mut take: impl FnMut(&Value) -> Result<()>) -> Result<()> {
        let (header, mut record) = (&self.header, Map::new());
        let columns: Vec<usize> = (0..header.cells.len()).filter(|column| !header.cell(*column).is_empty()).collect();
        for name in columns.iter().map(|column| &header.cells[*column]) {
            if record.insert(name.clone(), Value::Null).is_some() {
                let error = Error::new(message!("results-two-columns", name), message!("results-two-columns-help"));
                return Err(error.at_line(header.number));
            }
        }
        let mut record = Value::from(record);
        self.rows(|_, row| {
            for (value, column) in record.as_object_mut().into_iter().flat_map(Map::values_mut).zip(&columns) {
                match (value, row.cell(*column)) {
                    (above, cell) if is_ditto(cell) && above.as_str().map_or(0, str::len) <= DITTO_BYTES => {}
                    (value, "") => *value = Value::Null,
                    (Value::String(text), cell) => cell.clone_into(text),
                    (value, cell) => *value = cell.into(),
                }
            }
            take(&record)
        })
    }
}

/// Turns each kind of line break into a line feed, so that a case's text is the same however it was saved.
struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.text.read(buffer)?;
        if !self.after_return && memchr::memchr(b'\r', &buffer[..read]).is_none() {
            return Ok(read);
        }
        let mut kept = 0;
        for at in 0..read {
            let byte = buffer[at];
            if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
        }
        if kept == 0 && read > 0 { self.read(buffer) } else { Ok(kept) }
    }
}
