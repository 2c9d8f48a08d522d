use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::check::LimitArgs;
use super::gate::SuiteArgs;
use super::output::{Content, ReportArgs, emit};
use crate::error::{Error, Result};
use crate::github::runner;
use crate::report::{Format, Report, github};
use crate::run::base::Stages;
use crate::run::ci::{Host, Job, Options, Publisher, Subject};
use crate::sensitive;
use crate::text::printable;

/// The name under which the example workflows upload results.
const USUAL_ARTIFACT: &str = "promptflow-results";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  promptflow ci                                     In GitHub Actions: judge the event's change
  promptflow ci results.json --min-pass-rate 90%    The same, with eval results and no config
  promptflow ci --base origin/main                  In another CI system

The token for the comment and for artifacts is read from GITHUB_TOKEN.")]
pub struct Args {
    #[command(flatten)]
    suites: SuiteArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    github: GithubArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What to judge")]
struct ScopeArgs {
    /// A file, folder or quoted glob of prompts. Repeatable [default: the project's prompts]
    #[arg(long, value_name = "PATH")]
    prompts: Vec<PathBuf>,
    /// Judge what has changed since this git revision [default: the event's base]
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// Judge every prompt and suite, changed or not
    #[arg(long, conflicts_with = "base")]
    all: bool,
    /// Run one stage alone
    #[arg(long, value_name = "STAGE", value_parser = ["check", "gate"])]
    only: Option<String>,
    /// Judge nothing, and list the suites that the change calls for
    #[arg(long, conflicts_with = "only")]
    plan: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "GitHub")]
struct GithubArgs {
    /// Take results from this run's artifacts of this name or pattern, or on workflow_run, from the triggering run's
    #[arg(long, value_name = "NAME")]
    artifact: Option<String>,
    /// The base branch's artifacts that hold the baseline, or `none` [default: as --artifact, or promptflow-results]
    #[arg(long, value_name = "NAME")]
    baseline_artifact: Option<String>,
    /// The workflow file that uploads the baseline [default: this one]
    #[arg(long, value_name = "FILE")]
    baseline_workflow: Option<String>,
    /// Write no comment
    #[arg(long)]
    no_comment: bool,
    /// Tells this step's comment from another's on the same pull request [default: the working directory]
    #[arg(long, value_name = "TEXT")]
    comment_key: Option<String>,
    /// Let the comment, the summary and the annotations quote the cases' inputs and outputs
    #[arg(long)]
    quote_evals: bool,
    /// How long to wait for each of GitHub's replies
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let host = Host::from_environment(Duration::from_secs(self.github.timeout.into()))?;
        let subject = Subject::of(&host, self.scope.base.as_deref(), self.scope.all);
        let subject = subject.inspect_err(|error| self.publish_error(&host, &Subject::unknown(&host), error))?;
        let (artifact, only) = (self.github.artifact.as_deref(), self.scope.only.as_deref());
        let baseline_artifact = self.github.baseline_artifact.as_deref().or(artifact).unwrap_or(USUAL_ARTIFACT);
        let key = self.key(&subject);
        let config = self.report.config.as_deref().map(|file| subject.path_in_change(file));
        let paths: Vec<PathBuf> = self.scope.prompts.iter().map(|path| subject.path_in_change(path)).collect();
        let options = Options {
            key: &key,
            config: config.as_deref(),
            stages: Stages { check: only != Some("gate"), gate: only != Some("check") },
            paths: &paths,
            flags: self.limits.flags(&self.report),
            suites: &|project| self.suites.chosen(project),
            inputs: self.suites.inputs(),
            artifact,
            baseline_artifact: Some(baseline_artifact).filter(|name| *name != "none"),
            baseline_workflow: self.github.baseline_workflow.as_deref(),
        };
        let job = Job { host: &host, subject: &subject, options: &options };
        if self.scope.plan {
            return self.announce(&job.plan()?).map(|()| true);
        }
        let delivered = job.judge().and_then(|report| {
            let (folder, quote_evals) = (subject.folder.clone(), self.github.quote_evals);
            let is_log_public = host.workflow.as_ref().is_some_and(|workflow| workflow.is_public);
            let report = Report { folder, quote_evals, is_log_public, ..report };
            self.report.deliver(&report).map(|_| report)
        });
        let report = delivered.inspect_err(|error| self.publish_error(&host, &subject, error))?;
        if runner::is_listening() && !(self.report.format == Format::Github && self.report.output.is_none()) {
            self.command(&github::render(&report));
        }
        self.warn(&self.publisher(&host, &subject, &self.key(&subject)).report(&report));
        Ok(report.passed())
    }

    fn announce(&self, suites: &[String]) -> Result<()> {
        let list = serde_json::Value::from(suites).to_string();
        runner::set_outputs(&[("suites", list.clone())]).map_err(|error| {
            Error::new(crate::text!("ci-outputs-unwritten", error = error.to_string()), crate::text!("ci-check-output"))
        })?;
        emit(self.report.output.as_deref(), Content::Text, |_, out| writeln!(out, "{list}"))
    }

    fn key(&self, subject: &Subject) -> String {
        let parts = [Some(&*subject.folder), self.scope.only.as_deref()].into_iter().flatten();
        self.github
            .comment_key
            .clone()
            .unwrap_or_else(|| parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" "))
    }

    fn publisher<'a>(&self, host: &'a Host, subject: &'a Subject, key: &'a str) -> Publisher<'a> {
        Publisher { host, pull: subject.pull.as_ref().filter(|_| !self.github.no_comment && !self.scope.plan), key }
    }

    fn publish_error(&self, host: &Host, subject: &Subject, error: &Error) {
        if runner::is_listening() {
            self.command(&github::command(
                "error",
                &printable(&sensitive::mask(&format!("{error}. {}", error.help()))),
            ));
        }
        self.warn(&self.publisher(host, subject, &self.key(subject)).error(error));
    }

    fn warn(&self, warnings: &[String]) {
        for warning in warnings.iter().map(|warning| printable(&sensitive::mask(warning)).into_owned()) {
            if runner::is_listening() {
                self.command(&github::command("warning", &warning));
            } else {
                let _ = writeln!(io::stderr(), "warning: {warning}");
            }
        }
    }

    /// The runner reads both streams, so a report that a program will parse keeps stdout to itself.
    fn command(&self, text: &str) {
        let is_for_log = matches!(self.report.format, Format::Text | Format::Github) || self.report.output.is_some();
        let text = sensitive::mask_document(text);
        // A closed log changes no verdict.
        let _ =
            if is_for_log { io::stdout().write_all(text.as_bytes()) } else { io::stderr().write_all(text.as_bytes()) };
    }
}
