//! `promptflow run`: runs the user's eval command if the evidence is stale, and sees for itself what the results
//! were made from.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::SystemTime;

use jiff::Timestamp;

use super::gate::{self, Covered, Examined, Freshness, Inputs};
use super::record::{Draft, Notes, masked_setting};
use crate::config::Project;
use crate::error::{Error, Result};
use crate::evals::{Clock, Run};
use crate::evidence::fingerprint::{self, Fingerprint};
use crate::evidence::history::{Record, Review};
use crate::evidence::identity::latest_start;
use crate::evidence::staleness::Tie;
use crate::gate::{Suite, SuiteReport, is_version_of, listed, shown};
use crate::messages::Message;
use crate::{disk, message, text};

/// promptfoo's exit code for failed tests, which means nothing else.
const TESTS_FAILED: i32 = 100;
/// Some file systems round a file's time down to the second.
const FILE_CLOCK_LAG: jiff::SignedDuration = jiff::SignedDuration::from_secs(1);
/// The others read it from a clock that moves in such steps.
const FILE_CLOCK_TICK: jiff::SignedDuration = jiff::SignedDuration::from_millis(16);
/// The largest file that is mended to be read.
const MAX_TORN_BYTES: u64 = 32 << 20;

pub struct Evaluation<'a> {
    pub project: &'a Project,
    pub suites: &'a [(String, Suite)],
    pub inputs: &'a Inputs,
    pub notes: &'a Notes,
    /// The program and its arguments. They come from the command line only.
    pub command: &'a [OsString],
    /// Whether to run it though the evidence still counts.
    pub force: bool,
}

#[derive(Default)]
pub struct Evaluated {
    pub reports: Vec<SuiteReport>,
    /// Empty where the command did not have to run.
    pub recorded: Vec<Review>,
}

/// A suite just before the command runs.
struct Before {
    fingerprint: Fingerprint,
    files: Vec<Stamp>,
    /// Its verdict, where its evidence still counts.
    settled: Option<SuiteReport>,
}

/// Tells whether a file was written. It never shows what the file was made from.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    written: Option<(SystemTime, u64)>,
    hash: Option<String>,
}

impl Stamp {
    fn of(path: PathBuf) -> Self {
        let written = path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        Self { hash: hash_of_start(&path, u64::MAX), path, written }
    }

    /// Where a run was killed in the middle of a JSON line: a copy of the lines before it, with the file's own time.
    fn without_torn_line(&self, folder: &Path) -> Option<PathBuf> {
        let (time, size) = self.written.filter(|_| self.path.extension().is_some_and(|ending| ending == "jsonl"))?;
        let content = disk::read(&self.path, size.min(MAX_TORN_BYTES)).ok()?;
        let (whole, last) = content.split_at(memchr::memrchr(b'\n', &content)? + 1);
        serde_json::from_slice::<serde::de::IgnoredAny>(last).err().filter(|_| !last.is_empty())?;
        let copy = folder.join(self.path.file_name()?);
        std::fs::write(&copy, whole)
            .and_then(|()| File::options().append(true).open(&copy)?.set_modified(time))
            .ok()?;
        Some(copy)
    }

    /// Whether the file still starts with all that it held, and has more now.
    fn has_grown(&self) -> bool {
        let Some((_, size)) = self.written.filter(|(_, size)| *size > 0) else { return false };
        self.path.metadata().is_ok_and(|file| file.len() > size) && hash_of_start(&self.path, size) == self.hash
    }
}

fn hash_of_start(path: &Path, bytes: u64) -> Option<String> {
    File::open(path).and_then(|file| fingerprint::hash(BufReader::new(file.take(bytes)))).ok()
}

fn written_at(path: &Path) -> Option<Timestamp> {
    Timestamp::try_from(path.metadata().ok()?.modified().ok()?).ok()
}

fn refusal(cause: Message, help: Message) -> Error {
    Error::new(cause, text!("run-nothing-recorded", help))
}

impl Evaluation<'_> {
    /// `announce` is called just before the command starts.
    pub fn run(&self, announce: impl FnOnce()) -> Result<Evaluated> {
        let before = self.suites.iter().map(|(name, suite)| self.look(name, suite)).collect::<Result<Vec<_>>>()?;
        if before.iter().all(|suite| suite.settled.is_some()) {
            return Ok(Evaluated {
                reports: before.into_iter().filter_map(|it| it.settled).collect(),
                recorded: Vec::new(),
            });
        }
        for ((name, suite), before) in self.suites.iter().zip(&before).filter(|(_, it)| !it.files.is_empty()) {
            self.wrong_answer(name, suite, &before.files).map(|draft| draft.append(self.project)).transpose()?;
        }
        announce();
        let started = Timestamp::now();
        let code = self.execute()?;

        let inputs = Inputs { freshness: Freshness::Witnessed, model: self.notes.model.clone(), ..self.inputs.clone() };
        let mut made = Vec::new();
        for ((name, suite), before) in self.suites.iter().zip(&before) {
            made.push(self.witness(name, suite, before, started, &inputs)?);
        }
        if made.iter().all(Option::is_none) {
            let paths = self.suites.iter().flat_map(|(_, suite)| suite.results.patterns().to_vec());
            let named = self.inputs.results.iter().map(|path| disk::slashed(path));
            let paths: Vec<String> = if self.inputs.results.is_empty() { paths.collect() } else { named.collect() };
            return Err(refusal(
                message!("run-wrote-nothing", code, paths = listed(paths, 3)),
                message!("run-wrote-nothing-help"),
            ));
        }
        self.ensure_is_no_crash(code, made.iter().flatten())?;

        let (mut evaluated, mut drafts) = (Evaluated::default(), Vec::new());
        for (((name, suite), before), made) in self.suites.iter().zip(before).zip(&made) {
            let report = match (made, before.settled) {
                (Some(examined), _) => {
                    super::ci::leave_mark(examined, "");
                    examined.report()?
                }
                (None, Some(settled)) => settled,
                (None, None) => gate::judge(self.project, name, suite, self.inputs)
                    .unwrap_or_else(|error| SuiteReport::needs_run(name, format!("{error}. {}", error.help()))),
            };
            drafts.extend(made.as_ref().map(|examined| Draft::of(examined, &report, self.notes)).transpose()?);
            evaluated.reports.push(report);
        }
        evaluated.recorded = drafts.into_iter().map(|draft| draft.append(self.project)).collect::<Result<_>>()?;
        Ok(evaluated)
    }

    /// Whatever would keep the results from being judged is found before the command spends anything.
    fn look(&self, name: &str, suite: &Suite) -> Result<Before> {
        gate::validate(self.project, name, suite, self.inputs.today)?;
        if suite.results.is_empty() && self.inputs.results.is_empty() {
            return Err(Error::new(message!("run-no-results-named"), message!("run-name-results-help")));
        }
        let files = gate::results_present(self.project, suite, &self.inputs.results)?;
        let covered = Covered::read(self.project, name, suite, &files)?;
        let history = gate::history(self.project, name, suite)?;
        let idle = covered.idle_patterns().into_iter().map(|pattern| pattern.check());
        let idle = idle.map(|check| Error::new(check.message, check.help.unwrap_or_default()));
        if let Some(error) = idle.chain(history.damage).next() {
            return Err(error);
        }
        let may_count = !self.force && !self.inputs.scheduled && !suite.prompts.is_empty();
        let settled = may_count.then(|| self.settled(name, suite)).flatten();
        Ok(Before { fingerprint: covered.fingerprint, files: files.into_iter().map(Stamp::of).collect(), settled })
    }

    /// Evidence counts if it passes, and anyone who has the repository can see what it was made from.
    fn settled(&self, name: &str, suite: &Suite) -> Option<SuiteReport> {
        let examined = gate::examine(self.project, name, suite, self.inputs, None).ok()?;
        let origins = examined.origins().ok()?;
        let is_kept = origins.iter().all(|origin| matches!(origin.tie, Some(Tie::Record(_) | Tie::Git(_))));
        // A notice that asks for a rerun is a reason to run, too.
        let report = examined.report().ok()?;
        let is_due = origins.iter().any(|origin| !origin.changed.reference_data.is_empty())
            || report.triggers.iter().any(|note| note.trigger == crate::gate::Trigger::Age);
        // Naming another model or setting asks for a run with it.
        let Notes { model, settings, .. } = self.notes;
        let has_notes = |record: &Record| {
            model.iter().all(|model| {
                record.models.iter().chain(&record.stated_model).any(|then| is_version_of(then, model, None))
            }) && settings.iter().map(masked_setting).all(|(key, value)| record.settings.get(&key) == Some(&value))
        };
        let record = examined.stand_in.as_ref().or_else(|| examined.record());
        let is_as_asked = model.is_none() && settings.is_empty() || record.is_some_and(has_notes);
        (is_kept && is_as_asked && report.passed && !is_due).then_some(report)
    }

    /// The record of a wrong safety answer that the command would overwrite, if nothing was edited since it was given.
    fn wrong_answer(&self, name: &str, suite: &Suite, files: &[Stamp]) -> Option<Draft> {
        let folder = tempfile::tempdir().ok()?;
        let results =
            files.iter().map(|file| file.without_torn_line(folder.path()).unwrap_or(file.path.clone())).collect();
        let inputs = Inputs { freshness: Freshness::Vouched, results, ..self.inputs.clone() };
        let mut examined = gate::examine(self.project, name, suite, &inputs, None).ok()?;
        for (copy, file) in inputs.results.iter().zip(files).filter(|(copy, file)| **copy != file.path) {
            let runs = examined.results.runs.iter_mut().filter(|run| run.file == *copy);
            runs.for_each(|run| run.path = disk::slashed(&file.path));
        }
        let edited = examined.covered.decisive_files().iter().filter_map(|path| written_at(path)).max()?;
        let is_current = |run: &Run| {
            let written = written_at(&run.file);
            let is_later = run.started.or(written).is_some_and(|started| started > edited + FILE_CLOCK_TICK);
            // Where the start is too close or too coarse to tell, the order of the files' own times does.
            let is_just_after = run.clock != Clock::FileTime
                && run.started.is_some_and(|started| started.as_second() >= edited.as_second())
                && written.is_some_and(|written| written > edited);
            (is_later || is_just_after) && examined.history.record_of(run, None).is_none()
        };
        let is_lost = !suite.prompts.is_empty() && examined.results.runs.iter().all(is_current);
        if !is_lost || !examined.rulings().has_wrong_safety_answer() {
            return None;
        }
        Draft::of(&examined, &examined.report().ok()?, &Notes::default()).ok()
    }

    /// Gives the command's exit code. Its output goes to stderr, which leaves stdout to the report.
    fn execute(&self) -> Result<i32> {
        let [program, arguments @ ..] = self.command else { return Ok(0) };
        let status = Command::new(program).args(arguments).stdout(Stdio::from(std::io::stderr())).status();
        let status: ExitStatus = status.map_err(|error| {
            refusal(
                message!(
                    "run-cannot-start",
                    program = shown(&program.to_string_lossy(), 200),
                    error = error.to_string()
                ),
                message!("run-cannot-start-help"),
            )
        })?;
        status.code().ok_or_else(|| {
            refusal(message!("run-interrupted", status = status.to_string()), message!("gate-interrupted-help"))
        })
    }

    /// `None` where the command wrote none of the suite's results.
    fn witness<'s>(
        &'s self,
        name: &'s str,
        suite: &'s Suite,
        before: &Before,
        started: Timestamp,
        inputs: &'s Inputs,
    ) -> Result<Option<Examined<'s>>> {
        let files = gate::results_present(self.project, suite, &inputs.results)?.into_iter().map(Stamp::of);
        let (left, written): (Vec<Stamp>, Vec<Stamp>) = files.partition(|file| before.files.contains(file));
        if written.is_empty() {
            return Ok(None);
        }
        if !left.is_empty() {
            return Err(refusal(
                message!("run-left-over", files = listed(left.iter().map(|file| disk::slashed(&file.path)), 3)),
                message!("run-left-over-help"),
            ));
        }
        let examined = gate::examine(self.project, name, suite, inputs, None)?;
        let changed = examined.covered.changed_from(&before.fingerprint);
        if changed.is_decisive() {
            return Err(refusal(
                message!("run-changed-meanwhile", files = listed(changed.decisive(), 3)),
                message!("run-changed-meanwhile-help"),
            ));
        }
        // Without repeats, it may be a new run that gave the same rows and has more cases.
        let has_repeats = examined.results.cases.iter().any(|case| case.trials.total() > 1);
        if let Some(file) = before.files.iter().find(|file| has_repeats && file.has_grown()) {
            let path = disk::slashed(&file.path);
            return Err(refusal(message!("evidence-appended", path), message!("evidence-appended-help")));
        }
        for run in &examined.results.runs {
            if let Some(mark) = &run.interrupted {
                return Err(refusal(
                    message!("gate-interrupted", path = run.path, mark = shown(mark, 200)),
                    message!("gate-interrupted-help"),
                ));
            }
            let was_there = before.files.iter().any(|file| file.hash == Some(fingerprint::hex(run.hash)));
            let record = examined.history.record_of(run, None);
            let is_known = was_there || record.is_some();
            let is_replayed = record.is_some_and(|record| is_replay(run, record, started));
            let outputs = examined.repository.as_ref().zip(run.graded_from.as_ref());
            let written = outputs.and_then(|(repository, outputs)| written_at(&repository.root().join(outputs)));
            // A checkout can have given old outputs a new time just before.
            let is_regraded = written.is_some_and(|it| it.subsec_nanosecond() != 0 && it + FILE_CLOCK_TICK < started);
            if is_older(run, started, is_known) || is_replayed || is_known && is_regraded {
                let time = run.started.map(|time| time.strftime("%F %T UTC").to_string()).unwrap_or_default();
                return Err(refusal(
                    message!("run-older-results", time, path = run.path),
                    message!("run-older-results-help"),
                ));
            }
        }
        Ok(Some(examined))
    }

    /// Tools exit with 1, or with a count, when tests fail. Any other code, or such a code with no failure, is a crash.
    fn ensure_is_no_crash<'e>(&self, code: i32, made: impl Iterator<Item = &'e Examined<'e>>) -> Result<()> {
        let trials = made.flat_map(|examined| &examined.results.cases).map(|case| case.trials);
        let failures: u32 = trials.map(|trials| trials.failed + trials.errored + trials.unscored).sum();
        let is_make =
            self.command.first().is_some_and(|program| Path::new(program).file_stem() == Some("make".as_ref()));
        let is_for_failures = code == 1 || code == 2 && is_make || code < 126 && u32::try_from(code) == Ok(failures);
        if code == 0 || code == TESTS_FAILED || failures > 0 && is_for_failures {
            return Ok(());
        }
        Err(refusal(message!("run-crashed", code), message!("run-crashed-help")))
    }
}

/// Whether the run's own clock puts it before the command. One that `is_known` gets no allowance for another clock.
fn is_older(run: &Run, command: Timestamp, is_known: bool) -> bool {
    match run.started {
        Some(started) if run.clock == Clock::FileTime => started + FILE_CLOCK_LAG < command,
        Some(started) if is_known && run.clock == Clock::Exact => started.as_second() < command.as_second(),
        _ => latest_start(run).is_some_and(|latest| latest < command),
    }
}

/// A time without a zone cannot be held against our clock. But a new run would show a later one than its record does.
fn is_replay(run: &Run, record: &Record, command: Timestamp) -> bool {
    let Some(started) = run.started.filter(|_| run.clock == Clock::Local) else { return false };
    // The time may have been cut to the day, the hour or the minute.
    let step = [24 * 60 * 60, 60 * 60, 60].into_iter().find(|step| started.as_second() % step == 0).unwrap_or(1);
    command.duration_since(record.recorded_at).as_secs() >= step
}
