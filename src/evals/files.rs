//! From files and archives to the reader that knows each.

use std::collections::HashSet;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use super::collector::{Collector, Sink};
use super::input::archive::{Allowance, Archive};
use super::input::json::Json;
use super::input::table::Headers;
use super::input::workbook::Workbook;
use super::input::{Container, ResultFile};
use super::{ReadOptions, Run, Trial, mapped, sheet, tools};
use crate::error::{Error, Result};
use crate::order::Order;
use crate::{disk, message, text};

/// Enough for a download of several artifacts, each a zip.
const MAX_ARCHIVE_DEPTH: usize = 3;
/// A file of this size is read on a thread of its own while its trials are judged, unless it is JSON, which threads share.
const LARGE_FILE_BYTES: u64 = 1 << 20;
/// About how much memory the trials take that cross between those threads at once.
const BATCH_BYTES: usize = 1 << 17;

struct Files<'a> {
    options: &'a ReadOptions,
    sink: &'a mut Sink<'a>,
    seen: HashSet<u128>,
    runs: Vec<Run>,
}

/// Streams the trials of all the files into `sink`, and says what each file held. A zip of results
/// gives a run for each member, and a file with the same content as an earlier one counts once.
pub fn read(paths: &[PathBuf], options: &ReadOptions, sink: &mut Sink) -> Result<Vec<Run>> {
    match &options.rubric {
        Some(layout) => sheet::join::join(layout, sink, |sink| read_each(paths, options, sink)),
        None => read_each(paths, options, sink),
    }
}

fn read_each(paths: &[PathBuf], options: &ReadOptions, sink: &mut Sink) -> Result<Vec<Run>> {
    let mut files = Files { options, sink, seen: HashSet::new(), runs: Vec::new() };
    for path in paths {
        let earlier = files.runs.len();
        let read = ResultFile::open(path).and_then(|file| files.read(&file, &mut Allowance::of(&file), 0));
        read.map_err(|error| error.in_file(disk::slashed(path)))?;
        files.runs[earlier..].iter_mut().for_each(|run| run.file.clone_from(path));
    }
    Ok(files.runs)
}

impl Files<'_> {
    fn read(&mut self, file: &ResultFile, allowance: &mut Allowance, depth: usize) -> Result<()> {
        let container = file.container()?;
        // The first file can be no copy, so it is hashed while it is read.
        let hash = (!self.seen.is_empty() || container == Container::Zip).then(|| file.hash()).transpose()?;
        if let Some(hash) = hash.filter(|hash| !self.seen.insert(*hash)) {
            let first = self.runs.iter_mut().find(|run| run.hash == hash && run.path != file.name);
            first.into_iter().for_each(|run| run.notes.push(text!("results-same-file", path = file.name)));
            return Ok(());
        }
        let archive = match (container == Container::Zip).then(|| Archive::open(file, allowance)).transpose()? {
            Some(archive) if !tools::inspect::is_log(&archive) && !Workbook::is(&archive) => {
                return self.read_members(file, archive, allowance, depth + 1);
            }
            archive => archive,
        };
        let (options, index) = (self.options, self.runs.len() as u32);
        let read = move |sink: &mut Sink| {
            let run = Run { path: file.name.clone(), ..Run::default() };
            let mut collector = Collector::new(run, index, options, sink);
            read_content(file, container, archive, &mut collector).map(|()| collector.run)
        };
        let has_own_thread = file.size >= LARGE_FILE_BYTES && container != Container::Json;
        let run = if has_own_thread { read_on_a_thread(read, self.sink) } else { read(self.sink) }?;
        let hash = file.hash()?;
        self.seen.insert(hash);
        self.runs.push(Run { hash, ..run });
        Ok(())
    }

    fn read_members(
        &mut self,
        file: &ResultFile,
        mut archive: Archive,
        allowance: &mut Allowance,
        depth: usize,
    ) -> Result<()> {
        if depth > MAX_ARCHIVE_DEPTH {
            let cause = message!("results-archives-nested", limit = MAX_ARCHIVE_DEPTH);
            return Err(Error::new(cause, message!("results-unpack-help")));
        }
        let files = archive.names.iter().cloned().zip(0..).filter(|(name, _)| !name.ends_with('/'));
        let (mut results, others): (Vec<_>, Vec<_>) = files.partition(|(name, _)| is_results_name(Path::new(name)));
        if results.is_empty() {
            return Err(Error::new(message!("results-archive-empty"), message!("results-archive-empty-help")));
        }
        results.order_by(Ord::cmp);
        for (name, index) in results {
            let name = format!("{}/{name}", file.name);
            let member = archive.member(index).and_then(|content| ResultFile::copy_of(name.clone(), content));
            member.and_then(|member| self.read(&member, allowance, depth)).map_err(|error| error.in_file(name))?;
        }
        if let (Some((name, _)), Some(run)) = (others.first(), self.runs.last_mut()) {
            run.notes.push(text!("results-other-members", count = others.len(), archive = file.name, name));
        }
        Ok(())
    }
}

fn read_content(
    file: &ResultFile,
    container: Container,
    archive: Option<Archive>,
    collector: &mut Collector,
) -> Result<()> {
    match (archive, container) {
        (Some(archive), _) if Workbook::is(&archive) => match &collector.options.rubric {
            Some(layout) => sheet::read_workbook(Workbook::open(file, archive)?, layout, collector),
            None => mapped::read_workbook(Workbook::open(file, archive)?, collector),
        },
        (Some(archive), _) => tools::inspect::read_archive(archive, collector),
        (None, Container::Xml) => tools::junit::read(file, collector),
        (None, Container::Table) => {
            let headers = Headers::of(file, collector.options.encoding.as_deref())?;
            match &collector.options.rubric {
                Some(layout) => sheet::read_text(&headers, layout, collector),
                None => tools::read_table(&headers, collector),
            }
        }
        (None, _) => {
            let mut json = Json::new(file.text(None)?);
            if json.peek()? != Some(b'"') {
                return tools::read_json(file, collector);
            }
            // Google ADK, among others, has saved its JSON inside a JSON string.
            let inner: String = json.value()?;
            json.end()?;
            tools::read_json(&ResultFile::copy_of(file.name.clone(), inner.as_bytes())?, collector)
        }
    }
}

fn read_on_a_thread(read: impl FnOnce(&mut Sink) -> Result<Run> + Send, sink: &mut Sink) -> Result<Run> {
    let (sender, receiver) = mpsc::sync_channel(4);
    thread::scope(|scope| {
        let reading = scope.spawn(move || {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            let run = read(&mut |trial| {
                let texts = trial.text.iter().flat_map(|text| text.inputs.iter().chain(&text.output));
                bytes += 2 * size_of::<Trial>() + texts.map(String::len).sum::<usize>();
                batch.push(trial);
                if bytes >= BATCH_BYTES {
                    let next = Vec::with_capacity(batch.len());
                    // Sending fails only if the receiver has panicked.
                    sender.send(std::mem::replace(&mut batch, next)).ok();
                    bytes = 0;
                }
            });
            sender.send(batch).ok();
            run
        });
        receiver.into_iter().flatten().for_each(sink);
        reading.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// Whether a file that is found in a folder or an archive is meant to hold results.
/// That includes a packed or half-written shard, which is then refused and not left out.
pub fn is_results_name(path: &Path) -> bool {
    const READ: [&str; 9] = ["json", "jsonl", "ndjson", "xml", "csv", "tsv", "xlsx", "eval", "zip"];
    const REFUSED: [&str; 10] = ["tar", "tgz", "7z", "parquet", "xls", "xlsm", "ods", "trx", "tap", "junit"];
    const WRAPPERS: [&str; 10] = ["gz", "zst", "bz2", "xz", "br", "lz4", "tmp", "temp", "part", "partial"];
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let beside_results =
        ["logs.json", "listing.json", "eval-set.json"].contains(&&*name) || name.ends_with(".hitlog.jsonl");
    let hidden = name.starts_with(['.', '~']) && name != ".latest_test_run.json";
    let is_wrapper = |part: &&str| WRAPPERS.contains(part) || part.bytes().all(|byte| byte.is_ascii_digit());
    match name.split_once('.') {
        _ if beside_results || hidden => false,
        Some((_, extensions)) => match extensions.rsplit('.').find(|part| !is_wrapper(part)) {
            Some(extension) => READ.contains(&extension) || REFUSED.contains(&extension),
            None => true,
        },
        // DeepEval 3 names a run by its time alone.
        None => name.starts_with(|c: char| c.is_ascii_digit()),
    }
}
