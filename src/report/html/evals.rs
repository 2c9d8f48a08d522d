//! The page's part about eval suites. Like the terminal, it quotes the cases that are not held out.

use super::chart::{Point, line_chart};
use super::markup::{Html, html, prose};
use super::parts::{badge, bar_row, interval_plot, list, panel, stat, table};
use crate::gate::{Failure, GateReport, RubricReport, Share, SuiteReport, figure, percent};
use crate::report::words;

/// How many of the latest runs the trend shows.
const MAX_TREND_POINTS: usize = 40;

pub fn render(gate: &GateReport) -> Html {
    html!("<h2>Evals</h2>\n{}", gate.suites.iter().map(card).collect::<Html>())
}

fn card(suite: &SuiteReport) -> Html {
    let leaks = suite.leaks.iter().map(|leak| html!("{}{}", words::leak(leak), quotation(&leak.text)));
    let rubric = suite.rubric.as_ref();
    let figures = [
        rubric.map(|rubric| panel("Rubric axes", axes(rubric))),
        rubric.map(|rubric| panel("Cases that would pass at each threshold", sensitivity(suite, rubric))),
        Some(panel("Metrics", metrics(suite))),
        Some(panel("Trend", trend(suite))),
    ];
    let notes = suite.notes.iter().cloned().chain(words::origin(suite)).map(|note| prose(&note));
    html!(
        "<details class=\"card\" open><summary>{}<h3>{}</h3><span class=\"faint\">{}</span></summary>\n\
         {}{}{}<div class=\"columns\">{}</div>{}{}{}{}</details>\n",
        badge(suite.passed),
        suite.name,
        suite.tool,
        stats(suite),
        panel("Checks", checks(suite)),
        panel("Pass rates", rates(suite)),
        figures.into_iter().flatten().collect::<Html>(),
        panel("Against the baseline", baseline(suite)),
        panel("Cases that did not pass", list(suite.failures.iter().map(describe))),
        panel("Cases that leak into a prompt", list(leaks)),
        panel("Notes", list(notes)),
    )
}

fn stats(suite: &SuiteReport) -> Option<Html> {
    let rate = suite.pass_rate.map(|rate| {
        let needs = suite.min_pass_rate.map(|least| format!("; needs {}", percent(least)));
        stat("Pass rate", percent(rate), html!("{} of {} cases{}", suite.cases.passed, suite.cases.total, needs))
    });
    let points = suite.rubric.as_ref().map(|rubric| {
        let mean = rubric.mean.map(|mean| format!("a mean of {} of {}", figure(mean), rubric.max_total));
        stat("Points", format!("{} of {}", rubric.points, rubric.max_points), mean)
    });
    let safety = stat("Safety failures", suite.safety.failures + suite.safety.unproven, words::safety(suite));
    let trials = stat("Trials", suite.trials.total, words::trials(suite));
    (suite.trials.total > 0).then(|| html!(r#"<dl class="stats">{}{}{}{}</dl>"#, rate, safety, points, trials))
}

fn checks(suite: &SuiteReport) -> Html {
    list(suite.checks.iter().map(|check| {
        let help = check.help.as_ref().map(|help| html!(r#"<p class="help">{}</p>"#, prose(help)));
        let name = words::check_name(check.name);
        html!("<p>{} <b>{}:</b> {}</p>{}", badge(check.passed), name, prose(&check.message), help)
    }))
}

fn rates(suite: &SuiteReport) -> Html {
    let row = |name: &str, share: Share, threshold: Option<f64>| {
        let bounds = share.interval()?;
        Some(html!(
            "<tr><th scope=\"row\">{}</th><td>{}</td><td>{}</td><td class=\"faint\">{}</td></tr>\n",
            name,
            interval_plot(share.rate()?, bounds, threshold),
            share.to_string(),
            words::interval(bounds),
        ))
    };
    let whole = suite.pass_rate.and_then(|_| row("all cases", suite.cases, suite.min_pass_rate));
    let parts = words::parts(suite).into_iter().filter_map(|(name, share)| row(&name, share, None));
    table("rates", &["Cases", "From 0% to 100%", "Passed", "95% interval"], whole.into_iter().chain(parts))
}

fn axes(rubric: &RubricReport) -> Html {
    let rows = rubric.axes.iter().map(|(axis, points)| {
        let most = rubric.axes_max.get(axis).copied().unwrap_or_default();
        let weakest = rubric.weakest_axis.as_ref() == Some(axis);
        let label = html!("{}{}", axis, weakest.then(|| html!(" <small>weakest</small>")));
        bar_row(label, points.0 / most.0, if weakest { "warning" } else { "neutral" }, format!("{points} of {most}"))
    });
    table("bars", &["Axis", "Share of full marks", "Points"], rows)
}

fn sensitivity(suite: &SuiteReport, rubric: &RubricReport) -> Html {
    let points = rubric.sensitivity.iter().map(|(&total, &passed)| Point {
        label: total.to_string(),
        share: Share { passed, total: suite.cases.total },
        tone: if total == rubric.min_total { "warning" } else { "neutral" },
    });
    let chart = line_chart(&points.collect::<Vec<_>>(), suite.min_pass_rate);
    html!(
        r#"{}<p class="faint">A case now needs {} points. The dashed line is the rate needed.</p>"#,
        chart,
        rubric.min_total.to_string()
    )
}

fn trend(suite: &SuiteReport) -> Html {
    let latest = &suite.trend[suite.trend.len().saturating_sub(MAX_TREND_POINTS)..];
    let points = latest.iter().map(|run| Point {
        label: run.label.clone().unwrap_or_else(|| run.date.to_string()),
        share: run.cases,
        tone: words::verdict(run.passed),
    });
    line_chart(&points.collect::<Vec<_>>(), suite.min_pass_rate)
}

fn metrics(suite: &SuiteReport) -> Html {
    let rows = words::metrics(suite).into_iter().map(|[name, value, trials]| {
        html!("<tr><th scope=\"row\">{}</th><td>{}</td><td>{}</td></tr>\n", name, value, trials)
    });
    table("figures", &["Metric", "Value", "Trials"], rows)
}

fn baseline(suite: &SuiteReport) -> Html {
    let Some(baseline) = &suite.baseline else { return Html::default() };
    let flips = words::flips(baseline).into_iter().flat_map(|flip| {
        let cases = flip.unnamed().into_iter().chain(flip.cases.iter().map(|case| words::case(case, true)));
        cases.map(move |case| html!(r#"<span class="badge {0}">{0}</span> {1}"#, flip.word, case))
    });
    html!(r#"<p class="help">Compared with {}: {}.</p>{}"#, baseline.source, prose(&baseline.summary), list(flips))
}

fn describe(failure: &Failure) -> Html {
    html!(
        r#"<p>{}<b>{}</b> <span class="faint">{}</span></p>{}"#,
        failure.safety.then(|| html!(r#"<span class="badge critical">safety</span> "#)),
        words::case(&failure.case, true),
        failure.why,
        failure.detail.as_deref().map(quotation),
    )
}

fn quotation(text: &str) -> Html {
    html!("<blockquote>{}</blockquote>", text.split_whitespace().collect::<Vec<_>>().join(" "))
}
