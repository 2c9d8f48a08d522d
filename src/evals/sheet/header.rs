//! Which column of a rubric sheet holds what.

use std::collections::HashSet;

use crate::error::{Error, Result};
use crate::evals::RubricLayout;
use crate::evals::input::table::Row;
use crate::evals::mapped::no_column;
use crate::evals::values::folded;

/// Headers that mean the same, each group under its usual name.
const SYNONYMS: [&[&str]; 16] = [
    &["id", "caseid", "testid", "ケースid", "テストid", "ケース番号", "case", "ケース", "no", "#", "番号", "項番"],
    &["input", "question", "query", "入力", "質問"],
    &["expected", "expectedoutput", "expectedanswer", "reference", "期待値", "期待する回答", "正解", "模範解答"],
    &["output", "answer", "response", "出力", "回答", "応答"],
    &["required", "requiredelements", "必須要素"],
    &["variant", "model", "モデル"],
    &["comment", "comments", "notes", "note", "reason", "コメント", "備考", "理由", "メモ"],
    &["category", "カテゴリ", "カテゴリー", "分類", "区分"],
    &["origin", "出所", "由来"],
    &["grader", "採点者", "評価者"],
    &["total", "合計", "合計点"],
    &["accuracy", "正確性", "正確さ"],
    &["sourcing", "根拠", "出典"],
    &["logic", "論理性", "論理"],
    &["format", "形式"],
    &["reproducibility", "再現性"],
];

pub struct Header<'a> {
    pub layout: &'a RubricLayout,
    pub row: Row,
    pub axes: Vec<(&'a str, usize)>,
    pub id: Option<usize>,
    pub input: Option<usize>,
    pub expected: Option<usize>,
    pub output: Option<usize>,
    pub required: Option<usize>,
    pub variant: Option<usize>,
    pub comment: Option<usize>,
    pub tags: Vec<(String, usize)>,
}

/// A header without its spacing, punctuation, or a note in brackets such as "(0-3)".
fn key(name: &str) -> String {
    let name = folded(name);
    let stem = name.split(['(', '[', '【']).next().filter(|stem| !stem.is_empty()).unwrap_or(&name);
    stem.replace(|c: char| c.is_whitespace() || "_-.*:\"\u{200b}\u{feff}".contains(c), "")
}

fn synonyms(key: &str) -> &'static [&'static str] {
    SYNONYMS.into_iter().find(|group| group.contains(&key)).unwrap_or_default()
}

/// The columns of this name: as it is written, or else as it is meant, or else under a synonym.
fn columns(names: &[String], wanted: &str) -> Vec<usize> {
    let those =
        |same: &dyn Fn(&str) -> bool| (0..names.len()).filter(|column| same(&names[*column])).collect::<Vec<_>>();
    let (exact, wanted) = (folded(wanted), key(wanted));
    let keys = std::iter::once(&*wanted).chain(synonyms(&wanted).iter().copied());
    let loose = keys.map(|wanted| those(&|name| key(name) == wanted));
    std::iter::once(those(&|name| folded(name) == exact))
        .chain(loose)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

fn lacking<'a>(names: &[String], layout: &'a RubricLayout) -> Vec<&'a String> {
    let needed = layout.axes.iter().filter(|axis| !layout.optional_axes.contains(axis)).chain(&layout.id_column);
    needed.filter(|name| columns(names, name).is_empty()).collect()
}

pub fn fits(names: &[String], layout: &RubricLayout) -> bool {
    lacking(names, layout).is_empty()
}

pub fn not_found<'r>(rows: impl Iterator<Item = &'r Row>, layout: &RubricLayout) -> Error {
    let closest = rows.min_by_key(|row| (lacking(&row.cells, layout).len(), usize::MAX - row.cells.len()));
    let names = closest.map_or(&[][..], |row| &row.cells);
    no_column(lacking(names, layout).first().map_or("", |name| name), names)
        .at_line(closest.map_or(1, |row| row.number))
}

impl<'a> Header<'a> {
    pub fn new(row: &Row, layout: &'a RubricLayout) -> Result<Self> {
        let names = &row.cells;
        let (mut axes, mut taken) = (Vec::new(), HashSet::new());
        for axis in &layout.axes {
            match columns(names, axis)[..] {
                [] => {}
                [column] if taken.insert(column) => axes.push((axis.as_str(), column)),
                _ => {
                    let cause = format!("it is not clear which column is `{axis}`");
                    return Err(
                        Error::new(cause, "Give each axis one column, under its exact name.").at_line(row.number)
                    );
                }
            }
        }
        let mut take = |name: &str| columns(names, name).into_iter().find(|column| taken.insert(*column));
        let id = take(layout.id_column.as_deref().unwrap_or("id"));
        let [input, expected, required, output, variant, comment, _] =
            ["input", "expected", "required", "output", "variant", "comment", "total"].map(take);
        let mut tags = Vec::new();
        for (column, name) in
            names.iter().enumerate().filter(|(column, name)| !taken.contains(column) && !name.trim().is_empty())
        {
            let usual = synonyms(&key(name)).first().filter(|usual| **usual != folded(name));
            tags.extend(usual.map(|usual| ((*usual).to_owned(), column)));
            tags.push((folded(name), column));
        }
        Ok(Self { layout, row: row.clone(), axes, id, input, expected, output, required, variant, comment, tags })
    }
}
