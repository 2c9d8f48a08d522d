//! A table that people keep: a CSV file, or one tab of a workbook.

use crate::error::{Error, Result};
use crate::evals::StatedVerdict;
use crate::evals::input::ResultFile;
use crate::evals::input::archive::{Allowance, Archive};
use crate::evals::input::table::{Headers, MAX_TITLE_ROWS, Row};
use crate::evals::input::workbook::Workbook;
use crate::evals::mapped::Wording;
use crate::evals::safety::says_safety;
use crate::evals::values::{folded, short_name};
use crate::messages::Message;
use crate::{message, text};

#[derive(Default)]
pub struct Tab {
    /// `None` for a CSV file.
    pub name: Option<String>,
    /// The title and notes above the header, or every row where no header fits.
    pub above: Vec<Row>,
    pub header: Row,
    pub body: Vec<Row>,
}

/// The tabs of a workbook, parted by whether they have the header that was looked for.
#[derive(Default)]
pub struct Tabs {
    pub fitting: Vec<Tab>,
    pub others: Vec<Tab>,
    /// The names of those that fit and were not wanted, if they are named for safety.
    pub left_out: Vec<String>,
}

impl Tab {
    /// Rows may be shorter than the header, as they are when typed by hand.
    pub fn of_text(headers: &Headers, fits: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let Some(mut table) = headers.table(fits)? else { return Ok(None) };
        let above = headers.rows().filter(|row| row.number < table.header.number).cloned().collect();
        let body = std::iter::from_fn(|| table.next_row().transpose()).collect::<Result<_>>()?;
        Ok(Some(Self { name: None, above, header: table.header, body }))
    }

    /// Every row must be as long as the header, so that a file that is cut short or wrongly quoted is noticed.
    pub fn of_whole_rows(headers: &Headers, fits: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let Some(mut table) = headers.table(fits)? else { return Ok(None) };
        let mut body = Vec::new();
        table.rows(|_, row| {
            body.push(row.clone());
            Ok(())
        })?;
        Ok(Some(Self { header: table.header, body, ..Self::default() }))
    }

    /// `C5`, or `Grades!C5` in a workbook.
    pub fn cell_name(&self, row: &Row, column: usize) -> String {
        let tab = self.name.as_ref().map(|name| format!("{name}!")).unwrap_or_default();
        format!("{tab}{}{}", letters(column), row.number)
    }

    pub fn fault(&self, row: &Row, column: usize, fault: Message, help: impl Into<String>) -> Error {
        let (cell, heading) = (self.cell_name(row, column), short_name(self.header.cell(column)));
        Error::new(message!("sheet-cell", cell, heading, fault), help).at_line(row.number)
    }

    /// What a cell says of its row's case, for the gate to check.
    pub fn verdict(
        &self,
        row: &Row,
        column: usize,
        case: u128,
        passed: bool,
        grades: Vec<Option<f64>>,
    ) -> StatedVerdict {
        let heading = short_name(self.header.cell(column));
        let cell = text!("sheet-cell-name", cell = self.cell_name(row, column), heading);
        StatedVerdict { case, passed, grades, cell, line: row.number }
    }

    pub fn holds(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        self.body.iter().any(|row| fits(row.cell(column)))
    }
}

impl Tabs {
    /// A hidden tab counts like any other. With a name, only that tab is read.
    pub fn of(mut workbook: Workbook, wanted: Option<&str>, fits: impl Fn(&[String]) -> bool) -> Result<Self> {
        let names = workbook.tabs();
        let is_wanted = |name: &&String| wanted.is_none_or(|wanted| folded(wanted) == folded(name));
        if let Some(tab) = wanted.filter(|_| !names.iter().any(|name| is_wanted(&name))) {
            return Err(Error::new(message!("sheet-no-tab", tab), message!("sheet-pick-tab", tabs = names.join(", "))));
        }
        let mut tabs = Self::default();
        for name in names.iter().filter(|name| is_wanted(name) || names_safety_cases(name)) {
            let mut above = workbook.rows(name)?;
            let header = above.iter().take(MAX_TITLE_ROWS).position(|row| fits(&row.cells));
            if !is_wanted(&name) {
                tabs.left_out.extend(header.filter(|header| header + 1 < above.len()).map(|_| name.clone()));
                continue;
            }
            let name = Some(name.clone());
            match header {
                Some(header) => {
                    let body = above.split_off(header + 1);
                    tabs.fitting.push(Tab { name, header: above.pop().unwrap_or_default(), above, body });
                }
                None => tabs.others.push(Tab { name, above, ..Tab::default() }),
            }
        }
        Ok(tabs)
    }

    /// `None` for a zip file that is no workbook.
    pub fn of_zip(file: &ResultFile, wanted: Option<&str>, fits: impl Fn(&[String]) -> bool) -> Result<Option<Self>> {
        let archive = Archive::open(file, &mut Allowance::of(file))?;
        Workbook::is(&archive).then(|| Self::of(Workbook::open(file, archive)?, wanted, fits)).transpose()
    }

    /// The rows that could have been a header, in the tabs that have none.
    pub fn tops(&self) -> impl Iterator<Item = &Row> {
        self.others.iter().flat_map(|tab| tab.above.iter().take(MAX_TITLE_ROWS))
    }

    /// The one tab that fits, if there is any.
    pub fn only(&mut self) -> Result<Option<Tab>> {
        if self.fitting.len() > 1 {
            let tabs = self.fitting.iter().filter_map(|tab| tab.name.as_deref()).collect::<Vec<_>>().join(", ");
            return Err(Error::new(message!("sheet-several-tabs"), message!("sheet-several-tabs-help", tabs)));
        }
        Ok(self.fitting.pop())
    }
}

/// "Safety tests" does. "Safety assistant eval" names the product, and "Safety template" no cases at all.
pub fn names_safety_cases(tab: &str) -> bool {
    let words =
        ["safety", "case", "test", "check", "s", "安全", "性", "セーフティ", "ケース", "テスト", "評価", "確認"];
    says_safety(tab) && Wording::of(tab).has_only(&[&words])
}

/// A column as spreadsheets name it: A, Z, AA.
fn letters(column: usize) -> String {
    let before = if column >= 26 { letters(column / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
