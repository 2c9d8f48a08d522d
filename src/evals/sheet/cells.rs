//! What people write in the cells of a rubric sheet.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::evals::input::workbook::UNCALCULATED;
use crate::evals::values::{folded, number_in, short_name};

const CANNOT_JUDGE: [&str; 24] = [
    "",
    "-",
    "--",
    "–",
    "—",
    "―",
    "ー",
    "?",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "tbd",
    "unknown",
    "cannot judge",
    "can't judge",
    "判定不能",
    "判定不可",
    "判断不能",
    "判断不可",
    "評価不能",
    "評価不可",
    "未採点",
];
const NOTES: [&str; 13] =
    ["※", "#", "*", "注", "備考", "出典", "note", "source", "exported", "generated", "graded by", "page ", "end of"];

/// `None` for a cell that is blank or says that it cannot be judged.
fn score(cell: &str, max: u32) -> std::result::Result<Option<f64>, String> {
    let text = folded(cell).replace('_', " ").replace('’', "'");
    if CANNOT_JUDGE.contains(&&*text) {
        return Ok(None);
    }
    let digits = text.trim_start_matches('\'').trim_end_matches(&format!("/{max}")).trim_end_matches('点').trim();
    match number_in(digits).filter(|_| !digits.ends_with('%')) {
        Some(score) if (0.0..=f64::from(max)).contains(&score) => Ok(Some(score)),
        _ if cell == UNCALCULATED => Err("is a formula that was never calculated".into()),
        Some(_) => Err(format!("is {}, off the scale of 0 to {max}", short_name(cell))),
        None => Err(format!("is `{}`, which is no score", short_name(cell))),
    }
}

pub fn score_at(cell: &str, max: u32, axis: &str, column: usize, row: usize) -> Result<Option<f64>> {
    score(cell, max).map_err(|fault| {
        let help = match cell {
            UNCALCULATED => "Open the workbook in a spreadsheet program, and save it.".to_owned(),
            _ => format!("Write a number from 0 to {max}, or leave it blank if it cannot be judged."),
        };
        Error::new(format!("cell {}{row} ({axis}) {fault}", letters(column)), help)
    })
}

/// A column as spreadsheets name it: A, Z, AA.
fn letters(column: usize) -> String {
    let before = if column >= 26 { letters(column / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// An id or a label, the same in any width and with or without a full stop.
pub fn label(cell: &str) -> String {
    let text: String = cell.nfkc().collect();
    text.trim_end_matches(['.', '。']).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A cell of a second header row, such as `0-3` or `(points)`.
pub fn is_scale(cell: &str) -> bool {
    let text = folded(cell);
    let is_unit = text.starts_with(['(', '[']) && !text.contains(char::is_numeric);
    is_unit || ["0-", "0~", "0〜", "0 to "].iter().any(|start| text.trim_start_matches(['(', '[']).starts_with(start))
}

pub fn is_note(cell: &str) -> bool {
    let text = folded(cell);
    let is_id = text.trim_start_matches('#').chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    text.starts_with("```") || !is_id && NOTES.iter().any(|start| text.starts_with(start))
}
