//! LangSmith's `to_pandas()` table, as CSV or JSON.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;

use super::{Format, Method};
use crate::error::Result;
use crate::evals::collector::Collector;
use crate::evals::grades::Source;
use crate::evals::values::{self, members, text};
use crate::evals::{Trial, Verdict, identity};

pub(super) const FORMAT: Format =
    Format { tool: "langsmith", signs: &[&["example_id", "execution_time"]], read: Method::Records(read, &COLUMNS) };

const COLUMNS: [&str; 8] =
    ["example_id", "execution_time", "error", "inputs.", "outputs.", "reference.", "feedback.", "metadata."];

type Fields<'a> = SmallVec<[(&'a str, &'a Value); 2]>;

fn read(row: &Value, collector: &mut Collector) -> Result<()> {
    let (mut trial, mut id) = (Trial::default(), &Value::Null);
    let [mut inputs, mut outputs, mut references, mut feedback]: [Fields; 4] = Default::default();
    for (column, value) in members(row) {
        match column.split_once('.').unwrap_or((column, "")) {
            ("feedback", name) => feedback.push((name, value)),
            _ if value.is_null() => {}
            ("inputs", key) => inputs.push((key, value)),
            ("outputs", key) => outputs.push((key, value)),
            ("reference", key) => references.push((key, value)),
            ("metadata", key) => trial.tag(key, value),
            ("example_id", _) => id = value,
            ("execution_time", _) => trial.latency_ms = values::milliseconds(value),
            ("error", _) => {
                text(value)
                    .inspect(|error| trial.fail_with(Verdict::Errored, error.lines().next().unwrap_or_default()));
            }
            ("category", "") => trial.tag(column, value),
            _ => {}
        }
    }
    let [input, expected, output] = [&inputs, &references, &outputs].map(joined);
    trial.case = if id.is_null() { identity::of(&[&object(&inputs)]) } else { identity::of(&[id]) };
    trial.name_by_input(&input);
    trial.set_text(collector.keeps_text(), &input, &expected, &output);
    trial.variant = collector.variant_of(row, || trial.case)?;
    for (name, value) in feedback {
        collector.grade(&mut trial, name, value, Source::Grader)?;
    }
    collector.graded(trial);
    Ok(())
}

fn joined<'a>(fields: &Fields<'a>) -> Cow<'a, Value> {
    match fields[..] {
        [] => Cow::Owned(Value::Null),
        [(_, only)] => Cow::Borrowed(only),
        _ => Cow::Owned(object(fields)),
    }
}

fn object(fields: &Fields) -> Value {
    fields.iter().map(|&(key, value)| (key, value.clone())).collect()
}
