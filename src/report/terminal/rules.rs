//! The list of rules and each rule's page, for the terminal and for the docs.

use std::io::{self, Write};

use super::{Style, Tone};
use crate::lint::{Example, Examples, Rule};
use crate::prompt::Kind;
use crate::report::json;
use crate::text::printable;

const EXAMPLES_SHOWN: usize = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

pub fn list(format: Format, mut rules: Vec<&Rule>, style: Style, out: &mut dyn Write) -> io::Result<()> {
    rules.sort_by_key(|rule| rule.dimension);
    match format {
        Format::Json => json::write(&rules, out),
        Format::Markdown => {
            writeln!(out, "# Rules\n\n| Dimension | Rule | Severity | Finds |\n|---|---|---|---|")?;
            rules.iter().try_for_each(|Rule { id, dimension, severity, summary, .. }| {
                let summary = printable(summary).replace('|', "\\|");
                writeln!(out, "| {} | [`{id}`]({id}.md) | {} | {summary} |", dimension.name(), severity.name())
            })
        }
        Format::Text => {
            let width = rules.iter().map(|rule| rule.id.len()).max().unwrap_or(0);
            for group in rules.chunk_by(|a, b| a.dimension == b.dimension) {
                writeln!(out, "{}", style.paint(Tone::Strong, group[0].dimension.name()))?;
                for Rule { id, severity, summary, .. } in group {
                    writeln!(out, "  {id:width$}  {:8}  {}", severity.name(), printable(summary))?;
                }
            }
            writeln!(out, "\n`promptflow rules ID` explains a rule.")
        }
    }
}

pub fn explain(format: Format, rule: &Rule, examples: &Examples, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let heading = |marks: &str, text: &str| match format {
        Format::Markdown => format!("{marks} {text}"),
        _ => style.paint(Tone::Strong, text),
    };
    if format == Format::Json {
        return json::write(rule, out);
    }
    writeln!(out, "{}\n\n{}.\n", heading("#", &rule.id), printable(rule.summary.trim_end_matches('.')))?;
    write!(out, "Dimension: {}. Severity: {}.", rule.dimension.name(), rule.severity.name())?;
    let skipped: Vec<&str> = rule.skip.iter().map(|kind| plural(*kind)).collect();
    if !skipped.is_empty() {
        write!(out, " Not run on {}.", skipped.join(" or "))?;
    }
    writeln!(out, "\n")?;
    rule.explanation.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    writeln!(out, "\n{}\n\n{}", heading("##", "How to fix it"), printable(&rule.help))?;
    for (title, examples) in [("Flagged", &examples.flag), ("Not flagged", &examples.pass)] {
        if !examples.is_empty() {
            writeln!(out, "\n{}", heading("##", title))?;
        }
        examples.iter().take(EXAMPLES_SHOWN).try_for_each(|example| show(example, out))?;
    }
    Ok(())
}

pub fn test_results(total: usize, failures: &[String], style: Style, out: &mut dyn Write) -> io::Result<()> {
    for failure in failures {
        writeln!(out, "{} {}", style.paint(Tone::Bad, "FAIL"), printable(failure))?;
    }
    writeln!(out, "Examples: {} passed, {} failed", total - failures.len(), failures.len())
}

/// Indented, which reads as an example in a terminal and as code in Markdown.
fn show(example: &Example, out: &mut dyn Write) -> io::Result<()> {
    let budget = example.max_tokens.map(|most| format!(", with `max_tokens: {most}`")).unwrap_or_default();
    writeln!(out, "\nIn `{}`{budget}:\n", printable(&example.path().to_string_lossy()))?;
    example.text.lines().try_for_each(|line| writeln!(out, "{}", format!("    {}", printable(line)).trim_end()))
}

fn plural(kind: Kind) -> &'static str {
    match kind {
        Kind::Task => "tasks and system prompts",
        Kind::Standing => "agents' standing instructions",
        Kind::Fragment => "partials and other fragments",
    }
}
