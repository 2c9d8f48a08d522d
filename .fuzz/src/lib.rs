//! What the targets share: a project in a temporary folder, and the commands as the binary runs them.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use clap::ValueEnum;
use promptflow::config::{self, Config, Project};
use promptflow::gate::GateReport;
use promptflow::lint::FileReport;
use promptflow::report::audit::{self, AuditReport};
use promptflow::report::terminal::Style;
use promptflow::report::{self, Format, Report};
use promptflow::run::gate::Inputs;
use promptflow::run::{self, check::Checker};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// The choice that the first byte makes, and the other bytes.
pub fn pick<'a, T: Copy>(choices: &[T], input: &'a [u8]) -> Option<(T, &'a [u8])> {
    let (&first, rest) = input.split_first()?;
    Some((choices[usize::from(first) % choices.len()], rest))
}

/// Runs the job in a project that holds only these files.
pub fn in_project(settings: &str, files: &[(&str, &[u8])], job: impl FnOnce(&Project)) {
    let Ok(config) = Config::parse(settings) else { return };
    let (before, root) = (std::env::current_dir().unwrap(), FOLDER.path().canonicalize().unwrap());
    std::env::set_current_dir(&root).unwrap();
    files.iter().for_each(|(name, content)| fs::write(name, content).unwrap());
    job(&Project { config, file: Some(config::FILE_NAME.into()), root: root.clone(), working_directory: root });
    files.iter().for_each(|(name, _)| fs::remove_file(name).unwrap());
    // libFuzzer's own paths are relative.
    std::env::set_current_dir(before).unwrap();
}

pub fn render_check(checker: &Checker, file: FileReport) {
    render(&Report { check: Some(checker.report(vec![file])), ..Report::default() });
}

/// Judges and audits the file under each suite, with itself as the baseline if asked.
pub fn judge(project: &Project, results: &str, against_itself: bool) {
    let results = vec![Path::new(results).to_owned()];
    let baseline = if against_itself { results.clone() } else { Vec::new() };
    let inputs = Inputs { results, baseline, today: "2026-01-15".parse().ok(), ..Inputs::default() };
    for (name, suite) in &project.config.gate {
        let Ok(judged) = run::gate::judge(project, name, suite, &inputs) else { continue };
        render(&Report { gate: Some(GateReport { suites: vec![judged] }), quote_evals: true, ..Report::default() });
        if let Ok(audited) = run::audit::audit(project, name, suite, &inputs) {
            AuditReport::new(vec![audited], true).render(audit::Format::Text, Style::PLAIN, &mut Vec::new()).unwrap();
        }
    }
}

fn render(report: &Report) {
    for &format in Format::value_variants() {
        let mut out = Vec::new();
        report::render(format, report, Style::PLAIN, &mut out).unwrap();
        assert!(!out.contains(&0x1b), "a terminal escape came through {format:?}");
    }
}
