//! Writes graded outputs in promptflow's own results format.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::inputs::without_secrets;
use super::{Graded, GradedOutput};
use crate::evals::Verdict;
use crate::evals::cases::Case;
use crate::evals::sheet::join::{RUN_TAG, SHORT_TAG};
use crate::evals::tools::native::{self, Header};
use crate::evals::values::brief;
use crate::messages::Language;
use crate::sensitive;

impl GradedOutput {
    /// Why it did not pass, masked and on one line.
    pub fn reason(&self, language: Language) -> String {
        let reasons: Vec<String> = self.marked.reasons().map(|reason| reason.in_language(language)).collect();
        brief(&sensitive::mask(&reasons.join("; ")))
    }
}

impl Graded {
    pub fn write_results(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = Header {
            promptflow: native::VERSION,
            started: self.started.to_string().into(),
            undated: self.is_undated,
            model: self.model.clone(),
            outputs: self.settings.kept_at.clone(),
            trials: Some(self.trials.len()),
            ..Header::default()
        };
        writeln!(out, "{}", json!(header))?;
        // The results can go to a CI log, whose runner takes `##[` anywhere in a line for a command.
        let asked: Vec<_> = self.cases.cases.iter().map(|case| self.asked_in(case)).collect();
        self.trials.iter().try_for_each(|trial| {
            writeln!(out, "{}", self.line(trial, &asked[trial.case]).to_string().replace("##[", r"##\u005b"))
        })
    }

    /// What is the same for all the trials of a case.
    fn asked_in(&self, case: &Case) -> [Value; 4] {
        [
            json!(format!("{:016x}", self.cases.checks_hash(case))),
            self.cases.each_check_hash(case).iter().map(|hash| format!("{hash:08x}")).collect(),
            stored(&case.inputs()),
            stored(&case.answers()),
        ]
    }

    fn line(&self, trial: &GradedOutput, asked: &[Value; 4]) -> Value {
        let [assertions, each_assertion, input, expected] = asked.clone();
        let (case, GradedOutput { output, marked, .. }) = (self.case_of(trial), trial);
        let (verdict, reason_key) = match marked.verdict {
            Verdict::Passed => (json!("pass"), "reason"),
            Verdict::Failed => (json!("fail"), "reason"),
            Verdict::Errored => (json!("error"), "error"),
            _ => (Value::Null, "reason"),
        };
        let mut scores = filled([("similarity", json!(marked.similarity)), ("points", json!(marked.points))]);
        scores.extend(marked.axes.keys().map(|axis| (axis.clone(), json!(self.grade_on(trial, axis)))));
        let short_on = marked.axes.iter().filter(|(_, grade)| marked.only_lost_points() && !grade.faults.is_empty());
        let for_rubrics =
            [(RUN_TAG, json!(output.run)), (SHORT_TAG, short_on.map(|(axis, _)| axis.as_str()).collect())];
        let details = [
            ("variant", json!(output.variant)),
            (reason_key, json!(trial.reason(Language::En))),
            ("failed_assertions", json!(indexmap::IndexSet::<_>::from_iter(&marked.failed))),
            ("scores", scores.into()),
            ("tags", filled(case.labels().into_iter().chain(for_rubrics)).into()),
            ("holdout", json!(case.holdout)),
            ("control", json!(case.control)),
            ("absent", json!(output.is_absent)),
            ("cached", json!(output.cached)),
            ("tokens", json!(output.tokens)),
            ("cost", json!(output.cost)),
            ("latency_ms", json!(output.latency_ms)),
            ("assertions", assertions),
            ("each_assertion", each_assertion),
            ("answer", json!(trial.answer.map(|answer| format!("{answer:016x}")))),
            ("input", if trial.is_stale { stored(&output.input) } else { input }),
            ("expected", expected),
            ("output", json!(output.text.as_deref().map(sensitive::mask))),
        ];
        let mut line = Map::from_iter([("case".to_owned(), json!(case.id)), ("verdict".to_owned(), verdict)]);
        line.extend(marked.format_valid.map(|valid| ("format_valid".to_owned(), valid.into())));
        line.extend(filled(details));
        line.into()
    }
}

fn filled<'k>(members: impl IntoIterator<Item = (&'k str, Value)>) -> Map<String, Value> {
    let is_empty = |value: &Value| match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    };
    members.into_iter().filter(|(_, value)| !is_empty(value)).map(|(key, value)| (key.to_owned(), value)).collect()
}

fn stored(texts: &[String]) -> Value {
    let parts = without_secrets(texts);
    if let [whole] = parts[..] { whole.into() } else { parts.into() }
}
