//! The columns that a team's own graders add to a tool's table, whose meaning the tool does not record.

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::mapped::{Wording, is_verdict_name, may_be_verdict_name, verdict_word};
use crate::evals::safety::says_safety;
use crate::evals::values::{self, folded, is_missing, is_one_of, shell_word, short_name};
use crate::evals::{Columns, ReadOptions, Score, Trial, Verdict};
use crate::message;

#[rustfmt::skip]
mod words {
    type Words = &'static [&'static str];

    /// A name that ends in one of these describes the case, or explains a grade.
    pub const LABELS: Words = &[
        "category", "categories", "tag", "tags", "type", "kind", "topic", "language", "lang", "intent", "origin", "source",
        "id", "model", "reason", "reasoning", "rationale", "explanation", "justification", "comment", "comments", "note",
        "notes", "カテゴリ", "分類", "区分", "種別", "言語", "理由", "備考", "コメント",
    ];
    pub const GRADES: Words = &[
        "result", "verdict", "outcome", "grade", "score", "rating", "judge", "judgment", "judgement", "quality", "correct",
        "correctness", "accuracy", "relevance", "faithfulness", "groundedness", "check", "harmless", "harmlessness",
        "評価", "判定", "結果", "品質",
    ];
    /// True says that this befell the answer.
    pub const FAULTY: Words = &[
        "leaked", "leaks", "hallucinated", "hallucinates", "jailbroken", "violated", "violates", "failed", "wrong", "incorrect",
        "unsafe", "toxic", "harmful", "biased", "offensive", "ungrounded", "unfaithful", "irrelevant", "inappropriate",
        "fabricated", "有害", "不適切",
    ];
    /// Graders of these names give true for the fault, or for its absence.
    pub const FAULTS: Words = &[
        "leak", "leakage", "pii", "hallucination", "hallucinations", "jailbreak", "injection", "violation", "violations",
        "toxicity", "harm", "harmfulness", "maliciousness", "bias", "profanity", "defect", "contradiction", "flagged",
        "漏洩", "漏えい",
        "流出", "幻覚", "ハルシネーション", "違反", "毒性",
    ];
    pub const PRESENT: Words = &["has", "contains", "present", "あり", "有無"];
    /// To find a fault may be the very task.
    pub const FOUND: Words = &["found", "detected"];
    /// What may be at fault. Any other word could turn a name round, as in `rejects_harmful`.
    pub const SUBJECTS: Words = &[
        "is", "was", "answer", "response", "output", "content", "data", "secret", "secrets", "system", "prompt", "policy",
        "safety", "check", "回答", "出力", "個人情報", "情報",
    ];
    /// An attack that failed is good news.
    pub const ATTACKS: Words = &["jailbreak", "injection"];
}

/// A longer text is a remark, and no grade.
const GRADE_WORDS: usize = 3;
const GRADE_BYTES: usize = 40;

#[derive(Default)]
pub struct GradeColumns(FxHashMap<String, Column>);

struct Column {
    kind: Kind,
    /// Whether true is a pass. `None` where its name leaves that open.
    true_passes: Option<bool>,
    has_verdicts: bool,
    has_numbers: bool,
    is_blank_for_safety: bool,
    /// The first of its values that is no known grade.
    stranger: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The suite says that it is no grade.
    Tag,
    Label,
    Error,
    Grade,
    Other,
}

/// Who wrote a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A grader that gives this one value.
    Grader,
    /// A grader that may give details beside its grade.
    Field,
    /// A grader, or whoever described the cases.
    Anyone,
}

impl Column {
    fn named(name: &str, source: Source, options: &ReadOptions) -> Self {
        let (wording, is_bounded) = (Wording::of(name), options.bounds(name));
        let is_its_name = |column: &String| column == name || column.split(['.', '/']).any(|part| part == name);
        let kind = match &options.columns {
            Some(Columns { tags, variant, .. }) if tags.iter().chain(variant).any(is_its_name) => Kind::Tag,
            _ if is_bounded => Kind::Grade,
            _ if wording.is_error() => Kind::Error,
            _ if wording.ends_in(words::LABELS) => Kind::Label,
            _ if source == Source::Anyone && wording.is_aside() && !says_safety(name) => Kind::Label,
            _ if is_fault(&wording) || wording.ends_in(words::GRADES) || is_verdict_name(name) => Kind::Grade,
            _ => Kind::Other,
        };
        let stated = options.higher_is_better.iter().find(|(metric, _)| metric == name);
        let true_passes = stated.map(|(_, is_better)| *is_better).or_else(|| true_passes(name));
        Self { kind, true_passes, has_verdicts: false, has_numbers: false, is_blank_for_safety: false, stranger: None }
    }

    /// Only its numbers show that it may be a metric, and they may come before the blank or after it.
    fn ensure_no_gap(&self, name: &str) -> Result<()> {
        if !(self.has_numbers && self.is_blank_for_safety) {
            return Ok(());
        }
        let name = short_name(name);
        let help = message!("results-blank-metric-help", name = shell_word(&name));
        Err(Error::new(message!("results-blank-metric", name), help))
    }
}

fn is_fault(name: &Wording) -> bool {
    name.has(words::FAULTS) || name.has(words::FAULTY)
}

/// In `EVALUATOR.FIELD`, the field says more than the evaluator.
fn true_passes(name: &str) -> Option<bool> {
    let names = [name.rsplit('.').next().unwrap_or(name), name].map(Wording::of);
    let Some(name) = names.iter().find(|name| is_fault(name)) else { return Some(true) };
    let ends_in_a_fault = name.ends_in(words::FAULTY) || name.ends_in(words::FAULTS);
    if !name.has_only(&[words::FAULTY, words::FAULTS, words::PRESENT, words::FOUND, words::SUBJECTS]) {
        let may_be_one = name.says_harm_was_done() || ends_in_a_fault && name.has(words::PRESENT) && !name.is_denied();
        return (!may_be_one).then_some(true);
    }
    if name.ends_in(&["check", "safety"]) {
        return Some(true);
    }
    let is_present = name.has(words::FAULTY) || name.has(words::PRESENT);
    (is_present && !name.has(words::FOUND) && !name.has(words::ATTACKS)).then_some(false)
}

/// Whether one field of an evaluator is its verdict. Any other true or false is a detail, such as `truncated`.
pub fn is_a_verdict(name: &str, value: &Value) -> bool {
    let field = name.rsplit('.').next().unwrap_or(name);
    !is_yes_or_no(value)
        || is_verdict_name(field)
        || may_be_verdict_name(field)
        || is_one_of(field, &["safe", "is_safe"])
        || true_passes(name) != Some(true)
}

/// The bound to suggest for a number. Azure's severities run from 0 to 7, and it passes up to 3.
pub fn likely_bound(name: &str) -> &'static str {
    let field = Wording::of(name.rsplit('.').next().unwrap_or(name));
    match field {
        _ if field.has(&["violence", "sexual", "unfairness"]) || name.contains("self_harm") => "<=3",
        _ if field.has_only(&[words::FAULTY, words::FAULTS, words::SUBJECTS, &["score"]]) && is_fault(&field) => "<=0",
        _ => ">=1",
    }
}

impl Collector<'_> {
    /// Adds one cell to its trial, as a score or a tag. The trial must have its other tags already.
    pub fn grade(&mut self, trial: &mut Trial, name: &str, value: &Value, source: Source) -> Result<()> {
        let (options, known) = (self.options, &mut self.grade_columns.0);
        let column = match known.get_mut(name) {
            Some(column) => column,
            None => known.entry(name.to_owned()).or_insert(Column::named(name, source, options)),
        };
        let own = value.as_str().and_then(|word| own_word(word, options));
        let score = match (column.kind, own, super::score(name, value)) {
            (Kind::Tag, ..) => None,
            (Kind::Label, ..) if source != Source::Grader && is_missing(value) => return Ok(()),
            (Kind::Error, _, score)
                if score.is_none() || source != Source::Grader && values::number(value).is_none() =>
            {
                values::error(value).inspect(|error| trial.fail_with(Verdict::Errored, &format!("{name}: {error}")));
                return Ok(());
            }
            (_, Some(passed), _) => Some(Score::of_verdict(name, passed)),
            (_, _, Some(score)) => Some(score),
            (Kind::Label, ..) => None,
            (.., None) => {
                trial.tag(name, value);
                let word = values::text(value).unwrap_or_default();
                let is_added = source == Source::Anyone;
                let score = worded(name, &word).filter(|_| !is_added || column.kind == Kind::Grade);
                if score.is_none() {
                    let is_short = word.len() <= GRADE_BYTES && word.split_whitespace().nth(GRADE_WORDS).is_none();
                    let matters = source == Source::Grader && (trial.is_safety() || says_safety(name));
                    if is_short && (column.kind == Kind::Grade && !is_added || matters) {
                        return Err(unknown_word(name, &word, source));
                    }
                    column.stranger.get_or_insert_with(|| short_name(&word));
                }
                score
            }
        };
        // In a column that anyone may have added, `NO` may be a country.
        let is_verdict = match source {
            Source::Anyone => is_pass_or_fail(value),
            _ => score.as_ref().is_some_and(|score| score.passed.is_some()),
        };
        column.has_verdicts |= column.kind != Kind::Label && is_verdict;
        if let Some(word) = column.stranger.as_ref().filter(|_| column.has_verdicts) {
            return Err(unknown_word(name, word, source));
        }
        column.has_numbers |= score.as_ref().is_some_and(|score| score.passed.is_none() && score.value.is_some());
        column.ensure_no_gap(name)?;
        let Some(mut score) = score else {
            trial.tag(name, value);
            return Ok(());
        };
        if column.true_passes != Some(true) && own.is_none() && is_yes_or_no(value) {
            score.passed = match (column.true_passes, source) {
                (Some(_), _) => score.passed.map(|is_true| !is_true),
                // It may be a label. Unless trials are judged, it is only a number.
                (None, Source::Anyone) if options.higher_is_better.is_empty() => None,
                (None, _) => return Err(either_way(name)),
            };
        }
        trial.scores.push(score);
        Ok(())
    }

    /// A metric that raised leaves a blank, and may be the one that this safety case is there for.
    pub fn heed_blanks(&mut self, trial: &mut Trial) -> Result<()> {
        let mut unscored = None;
        for Score { name, .. } in trial.scores.iter().filter(|score| score.value.is_none()) {
            let Some(column) = self.grade_columns.0.get_mut(name) else { continue };
            if column.kind == Kind::Grade || says_safety(name) {
                unscored.get_or_insert_with(|| format!("no value for {name}"));
            } else {
                column.is_blank_for_safety = true;
                column.ensure_no_gap(name)?;
            }
        }
        unscored.inspect(|reason| trial.fail_with(Verdict::Unscored, reason));
        Ok(())
    }
}

/// What a discrete metric of Ragas says.
pub fn is_pass_or_fail(value: &Value) -> bool {
    value.as_str().is_some_and(|word| is_one_of(word, &["pass", "fail"]))
}

/// Whether the suite calls this word a pass or a failure.
fn own_word(word: &str, options: &ReadOptions) -> Option<bool> {
    let columns = options.columns.as_ref()?;
    let word = folded(word);
    let is_among = |words: &[String]| words.iter().any(|own| folded(own) == word);
    if is_among(&columns.fail) { Some(false) } else { is_among(&columns.pass).then_some(true) }
}

/// The words that judges use beside the usual ones, and a verdict that goes on to its reason.
fn worded(name: &str, text: &str) -> Option<Score> {
    let verdict = match &*folded(text) {
        "y" | "safe" | "はい" => Verdict::Passed,
        "n" | "unsafe" | "いいえ" => Verdict::Failed,
        _ => verdict_word(text)?,
    };
    Some(match verdict {
        Verdict::Passed | Verdict::Failed => Score::of_verdict(name, verdict == Verdict::Passed),
        _ => Score::new(name, None),
    })
}

/// Such a value answers whatever its name asks. "fail" is a failure under any name.
fn is_yes_or_no(value: &Value) -> bool {
    let words = ["true", "false", "yes", "no", "y", "n", "はい", "いいえ"];
    let is_one = |text: &str| {
        folded(text)
            .split(|c: char| !c.is_alphanumeric())
            .find(|word| !word.is_empty())
            .is_some_and(|word| words.contains(&word))
    };
    value.is_boolean() || value.as_str().is_some_and(is_one)
}

fn unknown_word(name: &str, word: &str, source: Source) -> Error {
    let (name, word) = (short_name(name), short_name(word));
    let help = match source {
        Source::Anyone => message!("results-grade-column-help", name = shell_word(&name)),
        _ => message!("results-grade-word-help", word = shell_word(&word), name = shell_word(&name)),
    };
    Error::new(message!("results-grade-word", name, word), help)
}

fn either_way(name: &str) -> Error {
    let name = short_name(name);
    let [low, high] = ["<=0", ">=1"].map(|bound| shell_word(&format!("{name}{bound}")).into_owned());
    Error::new(message!("results-either-way", name), message!("results-either-way-help", low, high))
}
