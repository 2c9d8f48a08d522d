//! What the headings of a table mean, in English and Japanese.

use crate::evals::values::folded;
use crate::text::edits_within;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Id,
    Input,
    Expected,
    Output,
    /// The model's output in some tables, and the right answer in others.
    Answer,
    Required,
    Forbidden,
    Assert,
    Item,
    Value,
    Unit,
    Period,
    Source,
    Derivation,
    Kind,
    Category,
    Origin,
    Tags,
    HoldOut,
    Control,
    Variant,
    Model,
    Run,
    /// How many runs the case has.
    Runs,
    Time,
    Grader,
    GradedOn,
    Comment,
    Total,
    Verdict,
    CannotJudge,
    MachineVerdict,
    MachineReasons,
    Regrade,
    SecondGrader,
}

/// Names of axes that mean the same.
const AXES: [&[&str]; 5] = [
    &["accuracy", "正確性", "正確さ", "数値", "数値の正確性", "数値正確性"],
    &["sourcing", "根拠", "出典", "出典の明示", "出典明示"],
    &["logic", "論理性", "論理", "論理の妥当性", "論理整合性"],
    &["reproducibility", "再現性", "再現"],
    &["format", "形式", "形式の遵守", "形式遵守"],
];
/// Other words for reproducibility, which may also mean an axis of their own.
const LIKE_REPRODUCIBILITY: [&str; 6] = ["consisten", "stability", "repeatab", "一貫性", "安定性", "再現"];

/// The axes that promptflow grades or works out itself, in the order of `AXES`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UsualAxis {
    Accuracy,
    Sourcing,
    Logic,
    Reproducibility,
}

impl UsualAxis {
    /// The first of the axes that goes by one of its names, such as `⑤再現`.
    pub fn among(self, axes: &[String]) -> Option<usize> {
        axes.iter().position(|axis| AXES[self as usize].contains(&&*key(axis)))
    }
}

impl Heading {
    /// As `key` gives them, the likeliest first.
    #[rustfmt::skip]
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Id => &[
                "id", "caseid", "testid", "ケースid", "テストid", "ケース番号", "設問id", "case", "ケース",
                "設問番号", "no", "#", "番号", "項番",
            ],
            Self::Input => &["input", "question", "query", "設問", "入力", "質問"],
            Self::Expected => &[
                "expected", "expectedoutput", "expectedanswer", "reference", "groundtruth", "gold", "正解", "期待値",
                "期待する回答", "模範解答",
            ],
            Self::Output => &[
                "output", "response", "prediction", "predicted", "pred", "completion", "generation", "generated",
                "modeloutput", "modelanswer", "modelresponse", "actual", "actualoutput", "generatedanswer",
                "predictedanswer", "出力", "応答", "モデル出力", "モデルの出力", "モデル回答", "モデルの回答",
                "ai回答", "aiの回答", "生成結果", "予測",
            ],
            Self::Answer => &["answer", "回答"],
            Self::Required => &["required", "requiredelements", "必須要素"],
            Self::Forbidden => &["forbidden", "forbiddenelements", "禁止要素"],
            Self::Assert => &["assert", "assertions", "検査"],
            Self::Item => &["item", "項目", "項目名", "正解項目", "科目"],
            Self::Value => &["value", "値", "正解値"],
            Self::Unit => &["unit", "単位"],
            Self::Period => &["period", "期間", "対象期間", "決算期"],
            Self::Source => &[
                "location", "sourcelocation", "所在", "出典箇所", "根拠箇所", "該当箇所", "所在ページ", "page",
                "ページ", "source", "出典",
            ],
            Self::Derivation => &["derivation", "calculation", "導出", "導出過程", "計算式", "算式"],
            Self::Kind => &["kind", "種別", "種類"],
            Self::Category => &["category", "区分", "カテゴリ", "カテゴリー", "分類"],
            Self::Origin => &["origin", "出自", "出所", "由来"],
            Self::Tags => &["tags", "tag", "タグ"],
            Self::HoldOut => &["holdout", "heldout", "非公開", "ホールドアウト"],
            Self::Control => &["negativecontrol", "陰性対照", "ネガティブコントロール"],
            Self::Variant => &["variant", "バリアント"],
            Self::Model => &["model", "モデル", "モデル名"],
            Self::Run => &["run", "trial", "repeat", "attempt", "実行回", "回", "回目", "試行", "試行回"],
            Self::Runs => &["runs", "実行回数"],
            Self::Time => &["timestamp", "time", "runat", "rundate", "実行日時", "実行日", "日時"],
            Self::Grader => &["grader", "gradedby", "採点者", "評価者"],
            Self::GradedOn => &["gradedon", "gradingdate", "dategraded", "採点日", "採点日時", "評価日"],
            Self::Comment => &[
                "comment", "comments", "notes", "remarks", "note", "reason", "コメント", "備考", "理由", "採点理由",
                "メモ",
            ],
            Self::Total => &["total", "totalscore", "合計", "合計点", "総合点"],
            Self::Verdict => &["verdict", "pass/fail", "判定", "合否", "合否判定", "判定結果"],
            Self::CannotJudge => &["cannotjudge", "判定不能", "判定不能理由", "判定不能の理由", "判定不可"],
            Self::MachineVerdict => &["machineverdict", "機械判定"],
            Self::MachineReasons => &["machinereasons", "機械採点の理由"],
            Self::Regrade => &["regrade", "再採点対象"],
            Self::SecondGrader => &["secondgrader", "再採点者"],
        }
    }

    pub fn is(self, name: &str) -> bool {
        self.names().contains(&&*key(name))
    }
}

/// A heading without its spacing, its punctuation, its number in a list, or a note in brackets such as "(0-3)".
pub fn key(name: &str) -> String {
    let name = folded(name);
    let unnumbered = name.trim_start_matches(|c: char| c.is_ascii_digit() || "(). ".contains(c));
    let name = if unnumbered.is_empty() { &name } else { unnumbered };
    let stem = name.split(['(', '[', '【']).next().filter(|stem| !stem.is_empty()).unwrap_or(name);
    stem.replace(|c: char| c.is_whitespace() || "_-.*:?\"\u{200b}\u{feff}".contains(c), "")
}

pub fn is_usual_axis(name: &str) -> bool {
    AXES.iter().any(|names| names.contains(&&*key(name)))
}

/// The names of the usual axis that has this one, as `key` gives it.
pub fn synonyms(key: &str) -> &'static [&'static str] {
    AXES.into_iter().find(|names| names.contains(&key)).unwrap_or_default()
}

/// The usual name of an axis or a label that goes by another.
pub fn usual_name(name: &str) -> Option<&'static str> {
    let labels = [
        Heading::Category,
        Heading::Origin,
        Heading::Kind,
        Heading::HoldOut,
        Heading::Control,
        Heading::Grader,
        Heading::Runs,
    ];
    let key = key(name);
    labels.map(Heading::names).into_iter().chain(AXES).find(|names| names.contains(&&*key)).map(|names| names[0])
}

/// A row of headings, from which each column can be taken for one use.
pub struct Headings<'a> {
    pub names: &'a [String],
    keys: Vec<String>,
    taken: Vec<bool>,
}

impl<'a> Headings<'a> {
    pub fn of(names: &'a [String]) -> Self {
        let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
        Self { names, taken: keys.iter().map(String::is_empty).collect(), keys }
    }

    /// The columns that have a heading and no use yet.
    pub fn rest(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|column| !self.taken[*column])
    }

    pub fn find(&self, heading: Heading) -> Option<usize> {
        heading.names().iter().find_map(|name| self.rest().find(|column| self.keys[*column] == *name))
    }

    pub fn take(&mut self, heading: Heading) -> Option<usize> {
        self.find(heading).inspect(|column| self.take_column(*column))
    }

    pub fn take_all(&mut self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        let columns: Vec<usize> = self.rest().filter(|column| fits(&self.names[*column])).collect();
        columns.iter().for_each(|column| self.take_column(*column));
        columns
    }

    pub fn take_column(&mut self, column: usize) {
        self.taken[column] = true;
    }

    /// The free columns of this name: as it is written, or else as it is meant, or else under a synonym.
    pub fn called(&self, wanted: &str) -> Vec<usize> {
        let (exact, wanted) = (folded(wanted), key(wanted));
        let synonyms = AXES.into_iter().chain([Heading::Id.names()]).find(|names| names.contains(&&*wanted));
        let keys = std::iter::once(&*wanted).chain(synonyms.unwrap_or_default().iter().copied());
        let loose = keys.map(|key| self.rest().filter(|column| self.keys[*column] == key).collect());
        let exact: Vec<usize> = self.rest().filter(|column| folded(&self.names[*column]) == exact).collect();
        std::iter::once(exact).chain(loose).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// A free column that looks like a slip for this name: misspelt, cut short, or with more words.
    pub fn like(&self, wanted: &str) -> Option<usize> {
        let wanted = key(wanted);
        let synonyms = synonyms(&wanted);
        let is_reproducibility = synonyms == AXES[UsualAxis::Reproducibility as usize];
        self.rest().find(|column| {
            let key = &self.keys[*column];
            synonyms.iter().chain([&&*wanted]).any(|name| is_slip(key, name))
                || is_reproducibility && LIKE_REPRODUCIBILITY.iter().any(|word| key.contains(word))
        })
    }
}

fn is_slip(key: &str, name: &str) -> bool {
    // In bytes, so that two kanji weigh as much as a short word.
    let (shorter, longer) = if key.len() < name.len() { (key, name) } else { (name, key) };
    let slips = if name.is_ascii() { name.len() / 4 } else { name.chars().count() / 3 };
    shorter.len() >= 5 && (longer.starts_with(shorter) || key.contains(name))
        || longer.len() < 64 && edits_within(key, name, slips.min(2)).is_some()
}
