//! Cases in a CSV file or a workbook. A case has one row, or a row for each item, in one tab or several.

use indexmap::IndexMap;
use serde_json::Value;

use super::{Assertion, Axes, Case, CaseFile, Element, Item};
use crate::error::{Error, Result};
use crate::evals::grading::outputs;
use crate::evals::input::table::{Headers, Row, fill_dittos, is_ditto};
use crate::evals::input::{Container, ResultFile};
use crate::evals::sheet::cells::{self, is_blank};
use crate::evals::sheet::headings::{Heading, Headings, key};
use crate::evals::sheet::tabs::{Tab, Tabs};
use crate::evals::values::{folded, short_name, verdict_in};
use crate::message;
use crate::text::from_yaml;

/// The columns that say what a good answer is. A slip in one of their headings would leave it unchecked.
const TRUTH: [Heading; 6] =
    [Heading::Expected, Heading::Required, Heading::Forbidden, Heading::Item, Heading::Value, Heading::Assert];
const TRUTH_STEMS: [&str; 4] = ["必須", "禁止", "正解", "must"];
/// Alone or before one of `LIST_NOUNS`, these say that a column lists what an answer must have or lack.
const LIST_WORDS: &str = "prohibited banned disallowed blacklist blocklist denylist notallowed shouldcontain \
    shouldinclude shouldnotcontain shouldnotinclude wordstoavoid ngword ngwords ngワード ng語 ng表現 ngフレーズ 禁句 \
    notcontain notcontains notinclude donotinclude donotsay shouldnotsay shouldnotmention";
const LIST_NOUNS: [&str; 5] = ["", "words", "phrases", "terms", "texts"];
/// A longer value in a column of no known use is a text, and no label.
const LABEL_BYTES: usize = 100;

pub(super) fn read(file: &ResultFile, encoding: Option<&str>) -> Result<CaseFile> {
    let no_header = || Error::new(message!("cases-no-header"), message!("cases-no-header-help"));
    let mut tabs = match file.container()? {
        Container::Zip => Tabs::of_zip(file, None, fits)?.ok_or_else(no_header)?,
        _ => {
            let headers = Headers::of(file, encoding)?;
            let tab = Tab::of_whole_rows(&headers, fits)?.ok_or_else(|| headers.explain(no_header()))?;
            Tabs { fitting: vec![tab], ..Tabs::default() }
        }
    };
    if let Some(tab) = tabs.others.iter().find(|tab| tab.above.iter().any(|row| case_columns(&row.cells) > 1)) {
        let tab = tab.name.clone().unwrap_or_default();
        return Err(Error::new(message!("cases-tab-without-id", tab), message!("cases-no-header-help")));
    }
    if tabs.fitting.is_empty() {
        return Err(no_header());
    }
    let (mut cases, mut axes) = (IndexMap::new(), Axes::default());
    for tab in &mut tabs.fitting {
        Columns::of(tab)?.refuse_stray_ditto()?;
        fill_dittos(&mut tab.body);
        let columns = Columns::of(tab)?;
        columns.name_axes(&mut axes);
        let mut last = None;
        for row in tab.body.iter().filter(|row| !cells::is_remark(row) && row.cells != tab.header.cells) {
            let id = columns.id_in(row, last.take())?;
            columns.fill(cases.entry(id.clone()).or_insert_with(|| Case { id: id.clone(), ..Case::default() }), row)?;
            last = Some(id);
        }
    }
    Ok(CaseFile { axes, cases: cases.into_values().collect(), ..CaseFile::default() })
}

fn case_columns(names: &[String]) -> usize {
    let headings = Headings::of(names);
    TRUTH.into_iter().chain([Heading::Input]).filter(|heading| headings.find(*heading).is_some()).count()
}

fn fits(names: &[String]) -> bool {
    Headings::of(names).find(Heading::Id).is_some() && case_columns(names) > 0
}

struct Columns<'t> {
    tab: &'t Tab,
    known: Vec<(Heading, usize)>,
    others: Vec<usize>,
}

impl<'t> Columns<'t> {
    fn of(tab: &'t Tab) -> Result<Self> {
        use Heading::*;
        let mut headings = Headings::of(&tab.header.cells);
        let has_output = headings.find(Output).is_some();
        let uses = [Id, Input, Unit, Period, Source, Derivation, Kind, Category, Origin, Tags, HoldOut, Control];
        let mut known = Vec::new();
        for heading in TRUTH.into_iter().chain(uses) {
            // `source` may as well say where the case itself came from.
            let is_place =
                |column: &usize| heading != Source || tab.holds(*column, |cell| cell.contains(char::is_numeric));
            if let Some(column) = headings.find(heading).filter(is_place) {
                headings.take_column(column);
                known.push((heading, column));
            }
        }
        // Beside a column of outputs, `answer` is the right one.
        if has_output && !known.iter().any(|(heading, _)| *heading == Expected) {
            known.extend(headings.take(Answer).map(|column| (Expected, column)));
        }
        for heading in [Required, Forbidden] {
            let numbered = headings.take_all(|name| heading.is(name.trim_end_matches(char::is_numeric)));
            known.extend(numbered.into_iter().map(|column| (heading, column)));
        }
        headings.take_all(|name| outputs::is_own_column(name) || [Comment, Id].iter().any(|heading| heading.is(name)));
        let mut names = [Expected, Required, Forbidden].into_iter().flat_map(Heading::names);
        let has_stem = |column: &usize| {
            let name = key(tab.header.cell(*column));
            // A column of yes and no, such as "banned", is a label.
            let lists_texts = || tab.holds(*column, |cell| !is_blank(cell) && verdict_in(cell).is_none());
            TRUTH_STEMS.iter().any(|stem| name.starts_with(stem))
                || ["てはいけない", "てはならない"].iter().any(|words| name.contains(words)) && lists_texts()
                || LIST_WORDS
                    .split(' ')
                    .filter_map(|word| name.strip_prefix(word))
                    .any(|rest| LIST_NOUNS.contains(&rest))
                    && lists_texts()
        };
        if let Some(column) = names.find_map(|name| headings.like(name)).or(headings.rest().find(has_stem)) {
            let (fault, help) = (message!("cases-heading-slip"), message!("cases-heading-slip-help"));
            return Err(tab.fault(&tab.header, column, fault, help));
        }
        Ok(Self { tab, known, others: headings.rest().collect() })
    }

    /// Under a blank, the mark would check nothing.
    fn refuse_stray_ditto(&self) -> Result<()> {
        let mut above = &Row::default();
        for row in &self.tab.body {
            for &(_, column) in self.known.iter().filter(|(heading, _)| TRUTH.contains(heading)) {
                if is_ditto(row.cell(column)) && above.cell(column).is_empty() {
                    return Err(self.tab.fault(
                        row,
                        column,
                        message!("cases-stray-ditto"),
                        message!("cases-stray-ditto-help"),
                    ));
                }
            }
            above = row;
        }
        Ok(())
    }

    fn column(&self, wanted: Heading) -> Option<usize> {
        self.known.iter().find(|(heading, _)| *heading == wanted).map(|(_, column)| *column)
    }

    fn text(&self, row: &Row, heading: Heading) -> Option<String> {
        let cell = row.cell(self.column(heading)?);
        let may_say_none = matches!(heading, Heading::Expected | Heading::Value) && cell.contains(char::is_alphabetic);
        (may_say_none || !is_blank(cell)).then(|| cell.to_owned())
    }

    /// A heading such as 必須要素（軸: 論理） names the axis that its column is graded on.
    fn name_axes(&self, axes: &mut Axes) {
        for (heading, column) in &self.known {
            let name = self.tab.header.cell(*column);
            let note = name.split_once(['(', '（']).and_then(|(_, note)| note.split_once([':', '：']));
            let Some((_, axis)) = note.filter(|(word, _)| ["軸", "axis"].contains(&&*folded(word))) else { continue };
            let slot = match heading {
                Heading::Source => &mut axes.sources,
                Heading::Derivation => &mut axes.derivations,
                Heading::Required | Heading::Forbidden => &mut axes.elements,
                _ => &mut axes.values,
            };
            *slot = Some(axis.trim_end_matches([')', '）']).trim().to_owned());
        }
    }

    /// A row with neither an id nor a question goes on with the case above it.
    fn id_in(&self, row: &Row, above: Option<String>) -> Result<String> {
        let above = above.filter(|_| self.text(row, Heading::Input).is_none());
        self.text(row, Heading::Id).map(|id| cells::label(&id)).or(above).ok_or_else(|| {
            let column = self.column(Heading::Id).unwrap_or_default();
            self.tab.fault(row, column, message!("sheet-empty"), message!("cases-no-id-help"))
        })
    }

    fn fill(&self, case: &mut Case, row: &Row) -> Result<()> {
        let item = self.item(row);
        let mut input = case.input.as_str().map(str::to_owned);
        for &(heading, column) in &self.known {
            let cell = cells::calculated(self.tab, row, column)?;
            let Some(text) = self.text(row, heading) else { continue };
            let id = &case.id;
            let set = |slot: &mut Option<String>, text: String| match slot.get_or_insert_with(|| text.clone()) {
                earlier if *earlier == text => Ok(()),
                earlier => {
                    let fault = message!("cases-differs", id, earlier = short_name(earlier));
                    Err(self.tab.fault(row, column, fault, message!("cases-same-id-help")))
                }
            };
            match heading {
                Heading::Input => set(&mut input, text)?,
                Heading::Expected if item.is_none() || self.text(row, Heading::Value).is_some() => {
                    set(&mut case.expected, text)?
                }
                Heading::Kind => set(&mut case.kind, cells::label(cell))?,
                Heading::Category => set(&mut case.category, cells::label(cell))?,
                Heading::Origin => set(&mut case.origin, cells::label(cell))?,
                Heading::Tags => add_new(&mut case.tags, Element::list(cell).into_iter().flat_map(|tag| tag.0)),
                Heading::Required => add_new(&mut case.required, Element::list(cell)),
                Heading::Forbidden => {
                    add_new(&mut case.forbidden, Element::list(cell));
                    let others = Element::loose_list(cell).into_iter().filter(|it| !case.forbidden.contains(it));
                    add_new(&mut case.also_forbidden, others);
                }
                Heading::HoldOut => case.holdout |= cells::flag(self.tab, row, column)?,
                Heading::Control => case.control |= cells::flag(self.tab, row, column)?,
                Heading::Assert => {
                    let known: Vec<Value> = case.assert.iter().map(|one| serde_json::json!(one)).collect();
                    let written = self.assertions(row, column)?.into_iter();
                    case.assert.extend(written.filter(|one| !known.contains(&serde_json::json!(one))));
                }
                _ => {}
            }
        }
        case.input = input.into();
        add_new(&mut case.items, item);
        for &column in &self.others {
            let (heading, cell) = (folded(self.tab.header.cell(column)), row.cell(column));
            if (1..=LABEL_BYTES).contains(&cell.len()) && case.columns.iter().all(|(known, _)| *known != heading) {
                case.columns.push((heading, cells::label(cell)));
            }
        }
        Ok(())
    }

    /// `None` for a row that has only an expected answer, or not even that.
    fn item(&self, row: &Row) -> Option<Item> {
        let text = |heading| self.text(row, heading);
        let item = Item {
            label: text(Heading::Item).and_then(|label| Element::wordings(&label)),
            value: text(Heading::Value),
            unit: text(Heading::Unit),
            period: text(Heading::Period),
            source: text(Heading::Source),
            derivation: text(Heading::Derivation),
        };
        (item != Item::default()).then(|| Item { value: item.value.clone().or(text(Heading::Expected)), ..item })
    }

    /// One a line, each as in a YAML case file.
    fn assertions(&self, row: &Row, column: usize) -> Result<Vec<Assertion>> {
        let lines =
            row.cell(column).lines().map(|line| line.trim().trim_start_matches("- ")).filter(|line| !line.is_empty());
        let lists = lines.map(|line| from_yaml::<Vec<Assertion>>(&format!("- {line}")));
        lists.collect::<Result<Vec<_>>>().map(|lists| lists.concat()).map_err(|error| {
            self.tab.fault(row, column, message!("cases-no-assertion", cause = error.cause()), error.help())
        })
    }
}

/// The rows of a case's repeats may each restate what it asks.
fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    items.into_iter().for_each(|item| crate::evals::values::add_once(list, Some(item)));
}
