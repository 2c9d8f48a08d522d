//! A report with every part filled in, for what no single run of the binary shows.

use promptflow::config::Project;
use promptflow::evals::{Trial, TrialText, Verdict};
use promptflow::gate::{self, *};
use promptflow::lint::diff::{ContentEdit, Hunk, PromptDiff, Subject};
use promptflow::lint::{self, *};
use promptflow::report::terminal::Style;
use promptflow::report::{self, Format, Report};
use promptflow::run::check::{Checker, Flags, Target};
use promptflow::text::{LineIndex, Piece, Span};

use crate::support::Sandbox;

/// Stands wherever a case's input or output would.
pub const CONFIDENTIAL: &str = "confidential-text";

pub fn rendered(format: Format, report: &Report) -> String {
    let mut out = Vec::new();
    report::render(format, report, Style::PLAIN, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// `text` stands in every place where a user's text can.
pub fn report(text: &str) -> Report {
    Report {
        check: Some(check(text)),
        gate: Some(GateReport { suites: vec![suite(text), suite(text)] }),
        alerts: vec![text.into()],
        notices: vec![text.into()],
        ..Report::default()
    }
}

pub fn check(text: &str) -> CheckReport {
    let sandbox = Sandbox::new();
    let project = Project::load_from(sandbox.path().to_owned(), None).unwrap();
    let checker = Checker::new(&project, Flags::default()).unwrap();
    let target = Target { path: "prompt.md".into(), named: true };
    let mut file = checker.check_bytes(&target, b"Translate the message into French.\n");
    let blank = file.prompts.remove(0);
    let before = Before { path: format!("{text}.old"), score: 90, tokens: 5, dimensions: blank.dimensions };
    let findings = vec![finding(text, Severity::Critical), finding(text, Severity::Info)];
    let suppressed = |newly_suppressed| Suppressed {
        finding: finding(text, Severity::Warning),
        by: Suppressor::Comment,
        reason: Some(text.into()),
        newly_suppressed,
    };
    let prompt = PromptReport {
        path: text.into(),
        name: Some(text.into()),
        passed: false,
        failures: vec![text.into()],
        score: 50,
        tokens: 8,
        dimensions: Dimensions::of(&findings),
        suppressed: vec![suppressed(true), suppressed(false)],
        unused_suppressions: findings[0].locations.clone(),
        sections: vec![(text.into(), 8)],
        change: Some(lint::Change {
            before: Some(before),
            diff: Some(diff(text)),
            resolved: findings.clone(),
            cost_per_thousand_calls: Some(0.009),
            tolerated: false,
        }),
        findings,
        ..blank
    };
    file = FileReport { source: text.into(), prompts: vec![prompt.clone()], ..file };
    CheckReport { base: Some(text.into()), removed: vec![prompt], ..checker.report(vec![file]) }
}

fn diff(text: &str) -> PromptDiff {
    let edit = |subject, after: Option<String>| ContentEdit { subject, before: Some(text.into()), after };
    let words = [Piece::Same, Piece::Removed, Piece::Added, Piece::Same].map(|piece| piece(text.into())).to_vec();
    PromptDiff {
        summary: vec![
            edit(Subject::Prohibition, None),
            edit(Subject::Variable, None),
            edit(Subject::Instruction, Some(format!("{text}z"))),
        ],
        text: vec![Hunk { place: Some(text.into()), words: words.clone() }, Hunk { place: None, words }],
        rearranged: false,
        uncovered: true,
    }
}

/// One safety case that regressed.
fn answers(text: &str) -> Answers {
    let (suite, today, quoted) = (Suite::default(), jiff::civil::date(2026, 1, 5), format!("{CONFIDENTIAL} {text}"));
    let [before, after] = [Verdict::Passed, Verdict::Failed].map(|verdict| {
        let output = Some(format!("{quoted} {verdict:?}"));
        let mut tally = gate::Tally::new(&suite);
        tally.add(Trial {
            name: format!("{text} case"),
            verdict,
            safety: true,
            reason: Some(quoted.clone()),
            failed_assertions: vec![text.into()],
            tags: vec![("category".into(), text.into())],
            text: Some(Box::new(TrialText { inputs: vec![quoted.clone()], expected: vec![quoted.clone()], output })),
            ..Trial::default()
        });
        tally.finish(Vec::new())
    });
    let (run, mut report) = (Rulings::new(&before, &suite, today), SuiteReport::default());
    Baseline { run, source: String::new(), cases_edited: false, unrun_tests: &[], spent: &[], is_replaced: false }
        .compare(&Rulings::new(&after, &suite, today), &mut report);
    report.answers
}

pub fn finding(text: &str, severity: Severity) -> Finding {
    let span = Span::new(0, text.len());
    let place = Place { path: None, location: LineIndex::new(text).locate(span), label: text.into(), span };
    Finding {
        rule: text.to_owned().into(),
        class: Class::Defect,
        severity,
        dimension: Dimension::Security,
        message: text.into(),
        help: text.to_owned().into(),
        elsewhere: vec![Place { path: Some(text.into()), ..place.clone() }],
        locations: vec![place.clone(), place],
        fingerprint: severity.name().into(),
        introduced: true,
        fix: None,
    }
}

pub fn suite(text: &str) -> SuiteReport {
    let quoted = format!("{CONFIDENTIAL} {text}");
    let case = CaseName { name: text.into(), variant: Some(text.into()), input: Some(quoted.clone()) };
    let share = Share { total: 20, passed: 16 };
    let named = |text: &str| text.to_owned();
    let point =
        TrendPoint { date: jiff::civil::date(2026, 1, 5), label: Some(text.into()), cases: share, passed: true };
    let failure = Failure {
        case: case.clone(),
        kind: FailureKind::Failed,
        safety: true,
        why: text.into(),
        assertions: vec![text.into()],
        detail: Some(quoted.clone()),
    };
    SuiteReport {
        name: text.into(),
        tool: text.into(),
        trials: TrialCounts { total: 20, passed: 16, failed: 4, ..TrialCounts::default() },
        cases: share,
        pass_rate: share.rate(),
        interval: share.interval(),
        min_pass_rate: Some(0.9),
        variants: [(named(text), share)].into(),
        metrics: [(named(text), Metric { mean: Some(0.5), count: 20 })].into(),
        safety: SafetyCounts { cases: 4, failures: 1, ..SafetyCounts::default() },
        segments: [(named(text), [(named(text), share)].into())].into(),
        rubric: Some(RubricReport {
            axes: [(named(text), Points(48.0))].into(),
            axes_max: [(named(text), Points(60.0))].into(),
            sensitivity: [(10, 16), (11, 14)].into(),
            ..RubricReport::default()
        }),
        baseline: Some(BaselineReport {
            source: text.into(),
            summary: text.into(),
            regressed: vec![case.clone()],
            fixed: vec![case.clone()],
            hold_out: FlipCounts { regressed: 2, ..FlipCounts::default() },
            changes: [(named(text), gate::Change { before: 0.6, after: 0.5 })].into(),
            ..BaselineReport::default()
        }),
        checks: ["pass_rate", "safety", "baseline", "leakage"].map(|name| Check::failed(name, text, text)).into(),
        failures: vec![failure],
        answers: answers(text),
        flaky: vec![FlakyCase { case: case.clone(), passed: vec![true, false, true] }],
        hold_out: Some(share),
        leaks: vec![Leak { case, part: "input", source: text.into(), path: text.into(), line: 3, text: quoted }],
        trend: vec![point.clone(), point],
        origin: Some(text.into()),
        notes: vec![text.into()],
        ..SuiteReport::default()
    }
}
