use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::output::{Content, ReportArgs, emit, print_error, refuse_to_replace};
use super::watch::watch;
use crate::error::{Error, Result};
use crate::lint::{CheckReport, Safety};
use crate::order::Order;
use crate::prompt::MAX_FILE_BYTES;
use crate::report::terminal::{Style, diff};
use crate::report::{self, Format, Report};
use crate::run::check::{Checker, Facts, Flags, Rewrite, Target};
use crate::run::compare;
use crate::tokens::Tokenizer;
use crate::{disk, message, text};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("fixing").args(["fix", "diff"]), after_help = "\
Examples:
  promptflow check                                       Find this project's prompts, and lint them
  promptflow check \"prompts/**/*.md\" --max-tokens 1500   Lint these files, with a token budget
  promptflow check --base origin/main                    Judge only what this branch changes
  promptflow check --fix                                 Apply the fixes that cannot change meaning
  promptflow check --accept                              From now on, count only new findings")]
pub struct Args {
    /// Files, folders, quoted globs, or - for stdin [default: the project's prompts]
    paths: Vec<PathBuf>,
    /// Judge only what has changed since this git revision
    #[arg(long, value_name = "REF", conflicts_with_all = ["fixing", "accept", "discover"])]
    base: Option<String>,
    /// For a hook: check the named files that would be found anyway, and the prompts that they break
    #[arg(long)]
    discover: bool,
    /// The path that stdin stands for, which decides its format and settings
    #[arg(long, value_name = "PATH", default_value = "stdin.md")]
    stdin_filename: PathBuf,
    /// Apply the fixes that cannot change meaning
    #[arg(long)]
    fix: bool,
    /// Show the fixes as a diff, and write nothing
    #[arg(long, conflicts_with_all = ["format", "watch"])]
    diff: bool,
    /// With --fix or --diff: also wrap variables and redact values
    #[arg(long, requires = "fixing")]
    suggestions: bool,
    /// Store the findings in promptflow-accepted.json, so that only new ones count
    #[arg(long, conflicts_with_all = ["diff", "watch"])]
    accept: bool,
    /// Show all advice, also for prompts that pass and are not named
    #[arg(long)]
    show_advice: bool,
    /// Check again whenever a file changes
    #[arg(long, short)]
    watch: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    report: ReportArgs,
}

/// The flags of every command that lints.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Fail a prompt that scores less [default: 70]
    #[arg(long, value_name = "0-100", value_parser = clap::value_parser!(u8).range(..=100))]
    min_score: Option<u8>,
    /// Fail a prompt with more tokens
    #[arg(long, value_name = "COUNT")]
    max_tokens: Option<usize>,
    /// The encoding that tokens are counted in [default: o200k_base]
    #[arg(long, value_enum)]
    tokenizer: Option<Tokenizer>,
}

impl LimitArgs {
    pub fn flags(&self, report: &ReportArgs) -> Flags {
        let detail = report.formats().map(Format::detail).max().unwrap_or_default();
        Flags { min_score: self.min_score, max_tokens: self.max_tokens, tokenizer: self.tokenizer, detail }
    }
}

impl Args {
    pub fn run(self) -> Result<bool> {
        if self.reads_stdin() && (self.fix || self.accept || self.watch || self.base.is_some()) {
            return Err(Error::new(message!("check-needs-files"), message!("check-needs-files-help")));
        }
        if self.watch {
            return self.keep_watching().map(|()| true);
        }
        let (report, rewrites) = self.check(None)?;
        if self.diff {
            let show = |style, out: &mut dyn io::Write| {
                let show_one =
                    |it: &Rewrite| diff::render(&disk::slashed(&it.target.path), &it.before, &it.after, style, out);
                rewrites.iter().try_for_each(show_one)
            };
            self.report.output.iter().try_for_each(|file| refuse_to_replace(file, report.files()))?;
            return emit(self.report.output.as_deref(), Content::Text, show).map(|()| report.passed());
        }
        // The process ends here, and frees thousands of files' findings at once.
        self.report.deliver(&std::mem::ManuallyDrop::new(report))
    }

    fn reads_stdin(&self) -> bool {
        self.paths.iter().any(|path| path == Path::new("-"))
    }

    /// The report, and under `--diff` the fixes that were not applied.
    /// `facts` is what an earlier round has worked out about the project.
    fn check(&self, facts: Option<&mut Option<Facts>>) -> Result<(Report, Vec<Rewrite>)> {
        let project = self.report.project()?;
        let flags = self.limits.flags(&self.report);
        if let Some(revision) = &self.base {
            let mut report = compare::against(&project, &flags, revision, &self.paths)?;
            report.check.iter_mut().for_each(|check| self.choose_advice(check));
            return Ok((report, Vec::new()));
        }
        let mut checker = Checker::new(&project, flags)?;
        if let Some(facts) = facts {
            checker = checker.on(facts.get_or_insert_with(|| project.snapshot().into()).clone());
        }
        let targets = self.targets(&checker)?;
        let safety = if self.suggestions { Safety::Suggestion } else { Safety::Safe };
        let mut rewrites = if self.fix || self.diff { checker.rewrites(&targets, safety)? } else { Vec::new() };
        let mut notices = Vec::new();
        if self.fix {
            notices.extend(save(&rewrites)?);
        }
        if self.accept {
            notices.push(checker.accept(&targets)?);
        }
        let mut check = checker.check(&targets)?;
        if self.discover && !self.paths.is_empty() && !self.reads_stdin() {
            let edited = self.paths.iter().cloned().chain(targets.iter().map(|target| target.path.clone()));
            check.files.extend(checker.harmed_by(&edited.collect::<Vec<_>>())?);
            check.files.order_by(|a, b| a.path.cmp(&b.path));
            check.files.dedup_by(|a, b| a.path == b.path);
        }
        if self.reads_stdin() {
            let (target, bytes) = (Target { path: self.stdin_filename.clone(), named: true }, stdin()?);
            check.files.push(checker.check_bytes(&target, &bytes));
            rewrites.extend(self.diff.then(|| checker.rewrite(&target, &bytes, safety)).flatten());
        }
        if !self.discover && check.prompts().next().is_none() {
            return Err(self.nothing_found(&checker));
        }
        self.choose_advice(&mut check);
        notices.extend(self.passed_over(&checker, &check)?);
        if !self.watch {
            // The process is about to end, which frees the project's parsed programs sooner.
            std::mem::forget(checker);
        }
        Ok((
            Report { check: Some(check), notices, folder: project.folder_in_repository(), ..Report::default() },
            rewrites,
        ))
    }

    /// A file that the user names gets all its advice. One that a hook, a folder or a glob brings in does not.
    fn choose_advice(&self, check: &mut CheckReport) {
        let stdin = self.reads_stdin().then_some(&self.stdin_filename);
        let named = self.paths.iter().filter(|_| !self.discover).chain(stdin);
        let named: FxHashSet<String> = named.map(|path| disk::slashed(path)).collect();
        check.show_advice_for(|path| self.show_advice || named.contains(path));
    }

    fn targets(&self, checker: &Checker) -> Result<Vec<Target>> {
        let files: Vec<PathBuf> = self.paths.iter().filter(|path| *path != Path::new("-")).cloned().collect();
        if files.is_empty() && self.reads_stdin() {
            return Ok(Vec::new());
        }
        let mut found = checker.targets(&files)?;
        if self.discover {
            found = found.iter().filter_map(|target| checker.select(&target.path)).collect();
        }
        Ok(found)
    }

    fn nothing_found(&self, checker: &Checker) -> Error {
        let project = checker.project;
        if !self.paths.is_empty() {
            Error::new(message!("check-none-in-files"), message!("check-none-in-files-help"))
        } else if project.config.check.include.is_empty() {
            let help = [text!("check-none-in-folder-help")].into_iter().chain(checker.left_out_of_project());
            Error::new(message!("check-none-in-folder"), help.collect::<Vec<_>>().join("\n"))
        } else {
            project.blame(Error::new(message!("check-none-included"), message!("check-none-included-help")), "include")
        }
    }

    /// What the user asked for that came to nothing.
    fn passed_over(&self, checker: &Checker, check: &CheckReport) -> Result<Vec<String>> {
        if self.discover {
            return Ok(Vec::new());
        }
        if self.paths.is_empty() {
            checker.refuse_unread(check)?;
            let unused = checker.project.config.check.suppress.iter().filter(|entry| !entry.is_used());
            let describe = |entry: &crate::lint::Suppression| {
                let (rules, paths) = (entry.rules.join(", "), entry.paths.patterns().join(", "));
                text!("check-unused-in-config", rules, paths)
            };
            return Ok(unused.map(describe).chain(checker.left_out_of_project()).collect());
        }
        let checked: FxHashSet<&str> = check.files.iter().map(|file| &*file.path).collect();
        let empty = self.paths.iter().filter(|path| !checked.contains(&*disk::slashed(path)) && path.is_file());
        Ok(empty.map(|path| text!("check-holds-none", path = disk::slashed(path))).collect())
    }

    fn keep_watching(&self) -> Result<()> {
        let folder_of = |path: &PathBuf| path.ancestors().find(|it| it.is_dir()).map(Path::to_owned);
        let roots: Vec<PathBuf> =
            self.paths.iter().filter_map(folder_of).chain([self.report.project()?.root]).collect();
        let (mut shown, mut facts) = (None, None::<Facts>);
        watch(&roots, |changed| {
            facts = facts.take().and_then(|facts| facts.after(changed));
            let outcome = self.check(Some(&mut facts)).map(|(report, _)| report);
            let state = outcome.as_ref().map_err(Error::clone).map(|report| {
                let mut text = Vec::new();
                report::render(Format::Text, report, Style::PLAIN, &mut text).map(|()| text).ok()
            });
            // Writing the report can itself be a change, which must not start another round.
            if shown.as_ref() != Some(&state) {
                shown = Some(state);
                super::output::clear_screen();
                outcome.and_then(|report| self.report.deliver(&report)).err().iter().for_each(print_error);
            }
        })
    }
}

/// Applies the fixes, and says what was done.
fn save(rewrites: &[Rewrite]) -> Result<Vec<String>> {
    let (locked, free): (Vec<&Rewrite>, Vec<_>) = rewrites.iter().partition(|rewrite| rewrite.is_read_only());
    free.iter().try_for_each(|rewrite| rewrite.save())?;
    let findings = message!("output-findings", count = free.iter().map(|rewrite| rewrite.fixes).sum::<usize>());
    let done = (!free.is_empty()).then(|| text!("output-fixed", findings, count = free.len()));
    let left = locked.iter().map(|rewrite| text!("output-read-only", path = disk::slashed(&rewrite.target.path)));
    Ok(done.into_iter().chain(left).collect())
}

fn stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| disk::unreadable(Path::new("stdin"), &error))?;
    if bytes.trim_ascii().is_empty() {
        return Err(Error::new(message!("check-empty-stdin"), message!("check-empty-stdin-help")));
    }
    Ok(bytes)
}
