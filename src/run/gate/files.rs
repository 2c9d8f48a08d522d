//! Finds and reads a suite's results.

use std::path::{Path, PathBuf};

use super::{HistoryPaths, Inputs};
use crate::config::Project;
use crate::disk::{self, Globs};
use crate::error::{Error, Result};
use crate::evals::{self, ReadOptions, RubricLayout, Trial};
use crate::gate::{Results, Suite, Tally, listed};
use crate::message;
use crate::text::{decode, string_literals, string_value};

/// Results files, and what stands where results were looked for and is none.
#[derive(Debug, Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    /// The paths or patterns that stood for no file.
    pub unmatched: Vec<String>,
    /// What may hold results, and is not read.
    pub unread: Vec<String>,
    /// The other files of the folders.
    pub others: Vec<String>,
}

impl Found {
    /// Each argument is a file, a folder or a glob, from the working directory.
    pub fn of(arguments: &[PathBuf]) -> Result<Self> {
        let mut found = Self::default();
        for argument in arguments {
            let before = found.files.len();
            if argument.is_dir() {
                found.add_folder(argument)?;
            } else if argument.exists() {
                found.files.push(argument.clone());
            } else if disk::is_glob(&argument.to_string_lossy()) {
                found.files.extend(disk::expand_glob(argument)?);
                found.unread.extend(disk::broken_links(argument)?.iter().map(|link| disk::slashed(link)));
            }
            found.unmatched.extend((found.files.len() == before).then(|| disk::slashed(argument)));
        }
        Ok(found)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        for path in disk::entries_below(folder, None)?.into_iter().map(ignore::DirEntry::into_path) {
            let below = path.strip_prefix(folder).unwrap_or(&path);
            let is_hidden = below.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
            match path.is_file() {
                true if !is_hidden && evals::is_results_name(&path) && !is_settings(&path) => self.files.push(path),
                true if is_hidden || !may_hold_results(&path) => self.others.push(disk::slashed(&path)),
                _ => self.unread.push(disk::slashed(&path)),
            }
        }
        Ok(())
    }

    pub fn of_config(project: &Project, patterns: &Globs) -> Result<Self> {
        let found = Self::of(&patterns.patterns().iter().map(|pattern| project.resolve(pattern)).collect::<Vec<_>>())?;
        let boundary = project.boundary();
        found.files.iter().try_for_each(|file| disk::refuse_link_out_of(&boundary, file))?;
        Ok(found)
    }

    /// The files, where every argument must stand for some. `absent` says that one does not.
    pub fn all(&self, absent: impl Into<String>) -> Result<Vec<PathBuf>> {
        let help = message!("run-absent-help");
        self.unmatched
            .first()
            .map_or_else(|| Ok(self.files.clone()), |path| Err(Error::new(absent, help).in_file(path)))
    }

    /// Why there is nothing to judge.
    pub fn absence(&self) -> Error {
        match self.unmatched.is_empty() {
            true => Error::new(message!("run-no-results-named"), message!("run-no-results-named-help")),
            false => Error::new(
                message!("run-needs-run", patterns = listed(&self.unmatched, 3)),
                message!("run-needs-run-help"),
            ),
        }
    }
}

/// A runner can save its settings beside its results. Under such a name, only a file that speaks of verdicts is read.
fn is_settings(path: &Path) -> bool {
    const MAX_BYTES: u64 = 1 << 20;
    let has_verdicts = |text: &str| string_literals(text).any(|it| evals::is_verdict_name(&string_value(it.of(text))));
    ["config.json", "run_config.json", "args.json", "params.json"].iter().any(|name| path.ends_with(name))
        && disk::read_text(path, MAX_BYTES).is_ok_and(|text| text.starts_with('{') && !has_verdicts(&text))
}

/// For a file whose name is not that of results: `a.json.bak`, a Numbers sheet, or rows under any other name.
fn may_hold_results(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // Tools keep such files beside their results, and editors theirs.
    if evals::is_results_name(Path::new(&format!("a.{ending}"))) {
        return false;
    }
    let has_rows = || {
        let start = disk::read_start(path, 64).unwrap_or_default();
        let start: Vec<u8> = start.into_iter().filter(|byte| byte.is_ascii_graphic()).collect();
        [&b"{\""[..], b"[{", b"<?xml", b"<testsuite", b"evalId:"].iter().any(|sign| start.starts_with(sign))
    };
    // Excel saves a table with tabs as text.
    let is_table = || {
        let start = disk::read_start(path, 1024).unwrap_or_default();
        let text = decode(&start).unwrap_or_else(|lossy| lossy);
        let header = text.lines().next().filter(|line| line.contains('\t')).unwrap_or_default();
        header.split('\t').any(evals::is_verdict_name) && !header.split('\t').any(|it| it.parse::<f64>().is_ok())
    };
    let is_renamed = path.with_extension("").extension().is_some() && evals::is_results_name(&path.with_extension(""));
    ending == "numbers"
        || ending == "txt" && is_table()
        || !["svg", "html"].contains(&&*ending) && (is_renamed || has_rows())
}

/// The results that the command line names, which must exist, or else the suite's, which need not.
pub fn find(project: &Project, suite: &Suite, named: &[PathBuf]) -> Result<Found> {
    if named.is_empty() {
        return Found::of_config(project, &suite.results);
    }
    let found = Found::of(named)?;
    found.all(message!("run-no-results-here"))?;
    Ok(found)
}

/// The files that the suite's `results` match, which may be none.
pub fn results_of(project: &Project, suite: &Suite) -> Result<Vec<PathBuf>> {
    Ok(Found::of_config(project, &suite.results)?.files)
}

/// The results files that there are, by the command line or else by the suite.
pub fn present(project: &Project, suite: &Suite, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if named.is_empty() { results_of(project, suite) } else { Ok(Found::of(named)?.files) }
}

/// All the results, baselines and histories that the inputs or the config name. What cannot be listed is left out.
pub fn evidence_files(project: &Project, inputs: &Inputs) -> Vec<PathBuf> {
    let suites = &project.config.gate;
    let patterns = suites.values().flat_map(|suite| [&suite.results, &suite.baseline.results]);
    let named = [&inputs.results, &inputs.baseline].map(|arguments| Found::of(arguments));
    let found = patterns.map(|patterns| Found::of_config(project, patterns)).chain(named).flatten();
    let histories = suites.iter().flat_map(|(name, suite)| HistoryPaths::of(project, name, suite).files());
    found.flat_map(|found| found.files).chain(histories).collect()
}

/// Folds the files' trials into cases. `watch` sees each trial first.
pub fn read(files: &[PathBuf], suite: &Suite, watch: &mut (dyn FnMut(&Trial) + Send)) -> Result<Results> {
    let options = ReadOptions {
        columns: suite.columns.clone(),
        encoding: suite.encoding.clone(),
        sheet: suite.sheet.clone(),
        allows_skips: suite.allow_skips > 0,
        rubric: suite.rubric.as_ref().map(|rubric| RubricLayout {
            axes: rubric.axes.clone(),
            optional_axes: rubric.reproducibility_axis().map(|axis| rubric.axes[axis].clone()).into_iter().collect(),
            max: rubric.max,
            id_column: rubric.id.clone(),
        }),
        bounded: suite.bounded_metrics().cloned().collect(),
        higher_is_better: suite.higher_is_better(),
        has_min_cases: suite.min_cases.is_some(),
        keep_text: true,
        proposing: false,
    };
    let mut tally = Tally::new(suite);
    let runs = evals::read(files, &options, &mut |trial| {
        remember_credentials(&trial);
        watch(&trial);
        tally.add(trial);
    })?;
    Ok(tally.finish(runs))
}

/// A password that one text of a run labels is hidden in all the others.
fn remember_credentials(trial: &Trial) {
    let texts = trial.text.iter().flat_map(|text| text.inputs.iter().chain(&text.expected).chain(&text.output));
    texts.chain(&trial.reason).chain([&trial.name]).for_each(|text| crate::sensitive::remember_text(text));
}
