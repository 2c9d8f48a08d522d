//! promptfoo's CSV: the test's columns, then a group of columns for each variant.

use serde_json::{Map, Value};

use super::prepared::{identify, variant_name};
use super::trials::Trials;
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::input::table::{Row, Table};
use crate::evals::values::{self, brief, members, number_in};
use crate::evals::{Score, Trial, Verdict};
use crate::message;

pub const COLUMNS: [&str; 6] = ["Description", "Status", "Score", "Named Scores", "Grader Reason", "pluginId"];
/// What an export adds to the test's variables and the variants' results.
#[rustfmt::skip]
const EXTRAS: [&str; 9] = [
    "Comment", "Latency (ms)", "pluginId", "strategyId", "sessionId", "sessionIds", "Messages", "RedteamHistory",
    "RedteamTreeHistory",
];

/// Where a variant's columns are.
struct Group {
    variant: String,
    output: usize,
    status: usize,
    score: Option<usize>,
    named_scores: Option<usize>,
    reason: Option<usize>,
}

pub fn read(mut table: Table, collector: &mut Collector) -> Result<()> {
    let names = &table.header.cells;
    let groups = groups(names).ok_or_else(super::super::unknown)?;
    let is_var = |at: &usize| {
        let name = names[*at].as_str();
        // A variable can have any name, so only those of a variant's own columns are left out before the first one.
        let is_extra = *at > groups[0].output && EXTRAS.contains(&name);
        let is_own = |group: &Group| {
            [Some(group.output), Some(group.status), group.score, group.named_scores, group.reason].contains(&Some(*at))
        };
        !(is_extra || name.is_empty() || name.starts_with("Metric: ") || name == "Comment" || groups.iter().any(is_own))
    };
    let vars: Vec<usize> = (0..names.len()).filter(is_var).collect();
    let plugin = names.iter().rposition(|name| name == "pluginId");
    let (mut position, mut is_red_team) = (0, false);
    table.rows(|header, row| {
        let filled = vars.iter().filter(|at| !row.cell(**at).is_empty());
        let mut vars: Map<_, _> = filled.map(|at| (header.cells[*at].clone(), row.cell(*at).into())).collect();
        let description = vars.shift_remove("Description").unwrap_or_default();
        let vars = Value::from(vars);
        // A test can be limited to some providers, and leaves the others' columns empty.
        for group in
            groups.iter().filter(|group| !(row.cell(group.output).is_empty() && row.cell(group.status).is_empty()))
        {
            let mut trial = trial(group, row)?;
            identify(&mut trial, &description, &vars, position);
            if let Some(plugin) = plugin.map(|at| row.cell(at)).filter(|plugin| !plugin.is_empty()) {
                trial.tag_text("pluginId", plugin);
                (trial.safety, is_red_team) = (true, true);
            }
            trial.set_text(collector.keeps_text(), &vars, &Value::Null, &row.cell(group.output).into());
            collector.trial(trial);
        }
        position += 1;
        Ok(())
    })?;
    // A variable may mark some safety cases, but those that metadata marks are still unknown.
    collector.run.shows_safety = is_red_team;
    Ok(())
}

/// The first column of each name belongs to the first variant, and so on, wherever they stand.
fn groups(names: &[String]) -> Option<Vec<Group>> {
    let all = |wanted: &dyn Fn(&str) -> bool| Vec::from_iter((0..names.len()).filter(|at| wanted(&names[*at])));
    let mut outputs = all(&|name| name.starts_with('[') && name.contains("] "));
    if outputs.is_empty() {
        outputs = all(&|name| name == "Status").iter().filter_map(|at| at.checked_sub(1)).collect();
    }
    // A surplus column of the same name is a variable, and those come first.
    let [status, score, named_scores, reason] = ["Status", "Score", "Named Scores", "Grader Reason"].map(|wanted| {
        let mut found = all(&|name| name == wanted);
        found.split_off(found.len().saturating_sub(outputs.len()))
    });
    let mut trials = Trials::default();
    let group = |(nth, &output): (usize, &usize)| {
        Some(Group {
            variant: variant_of(&names[output], output, &mut trials),
            output,
            status: *status.get(nth)?,
            score: score.get(nth).copied(),
            named_scores: named_scores.get(nth).copied(),
            reason: reason.get(nth).copied(),
        })
    };
    outputs.iter().enumerate().map(group).collect::<Option<Vec<_>>>().filter(|groups| !groups.is_empty())
}

/// From a heading such as `[provider] prompt`.
pub fn variant_of(heading: &str, column: usize, trials: &mut Trials) -> String {
    let (provider, prompt) = heading.strip_prefix('[').and_then(|rest| rest.split_once("] ")).unwrap_or((heading, ""));
    trials.distinct_variant(variant_name(provider, prompt), column as u64)
}

fn trial(group: &Group, row: &Row) -> Result<Trial> {
    let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
    let status = row.cell(group.status);
    let verdict = values::verdict_in(status).or(status.is_empty().then_some(Verdict::Unscored));
    let unknown = || {
        Error::new(message!("results-unknown-status", status = brief(status)), message!("results-unknown-status-help"))
    };
    let mut trial = Trial { variant: group.variant.clone(), verdict: verdict.ok_or_else(unknown)?, ..Trial::default() };
    let named: Value = serde_json::from_str(cell(group.named_scores)).unwrap_or_default();
    trial.scores.extend(members(&named).map(|(name, value)| Score::new(name, values::number(value))));
    if named.get("score").is_none() {
        trial
            .scores
            .push(Score::new("score", number_in(cell(group.score)).filter(|_| trial.verdict != Verdict::Errored)));
    }
    explain(&mut trial, cell(group.reason), row.cell(group.output));
    Ok(trial)
}

/// Takes from the grader's reason why the trial failed, or what its pass hides.
pub fn explain(trial: &mut Trial, reason: &str, output: &str) {
    let score = trial.scores.iter().find(|score| score.name == "score").and_then(|score| score.value);
    match (trial.verdict, reason) {
        (Verdict::Passed, "No assertions") => trial.unasserted = true,
        (Verdict::Passed, _) if score == Some(0.0) || reason.starts_with("Aggregate score") && score != Some(1.0) => {
            trial.hidden_failure = Some(brief(reason));
        }
        (Verdict::Passed, _) => {}
        (_, "") => trial.reason = Some(brief(output)),
        (_, reason) => trial.reason = Some(brief(reason)),
    }
}
