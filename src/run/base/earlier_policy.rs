//! Finds the policy that the base holds, in a form that applies to the files as the change leaves them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Base, Under};
use crate::config::{self, Config, Project};
use crate::disk::{self, Globs};
use crate::error::Result;
use crate::run::check::Flags;
use crate::snapshot::MAX_FILE_BYTES;
use crate::text;
use crate::text::{decode, from_yaml};

impl Base<'_> {
    /// A broken policy in the base must not keep out the change that mends it.
    pub(super) fn load_policy(&mut self) -> Result<()> {
        let mut flaw = None;
        let (file, config) = match self.earlier_config()? {
            Some((file, text)) => {
                let config = Config::parse(&text).unwrap_or_else(|error| {
                    flaw = Some(error.in_file(disk::slashed(&self.shown(&file))));
                    self.salvaged(&text).unwrap_or_else(|| self.own.config.clone())
                });
                (Some(file), config)
            }
            None => (None, Config::default()),
        };
        let root = file.as_deref().and_then(Path::parent).unwrap_or(&self.own.working_directory).to_owned();
        self.earlier = Project { config, file: file.map(|file| self.shown(&file)), root, ..self.own.clone() };
        self.follow_moves()?;
        if let Some(error) = self.checker(Under::Base, &Flags::default()).err() {
            self.earlier.config.check = self.own.config.check.clone();
            self.has_sound_rules = false;
            flaw.get_or_insert(error);
        }
        self.notices.extend(flaw.map(|flaw| text!("policy-base-broken", flaw = flaw.to_string())));
        Ok(())
    }

    /// The config that the same command would have used in the base.
    fn earlier_config(&self) -> Result<Option<(PathBuf, String)>> {
        let own = self.own.file.as_ref().map(|file| self.absolute(file));
        let inside = |folder: &&Path| folder.starts_with(self.repository.root());
        let upward = || self.own.working_directory.ancestors().map(|folder| folder.join(config::FILE_NAME));
        let nearer = self.own.working_directory.ancestors().take_while(inside).map(|it| it.join(config::FILE_NAME));
        let deleted = nearer.take_while(|file| Some(file) != own.as_ref()).filter(|file| !file.exists());
        let moved_from = own.as_ref().and_then(|file| self.changes.get(file)?.moved_from.clone());
        // Git sees no move of a small config that is also edited, and sees that of the files around it.
        let sources =
            self.moves().filter(|(_, to)| to.starts_with(&self.own.root)).flat_map(|(from, _)| from.ancestors());
        let left = sources.map(|folder| folder.join(config::FILE_NAME));
        let left = left.filter(|file| self.changes.get(file).is_some_and(|change| change.deleted));
        for file in deleted.chain(own.clone()).chain(moved_from).chain(left).chain(upward()) {
            let text = match self.change_to(&file) {
                Some(change) => self.content(change, MAX_FILE_BYTES)?.map(|bytes| text_of(&bytes)),
                None if file.is_file() => Some(disk::read_text(&file, MAX_FILE_BYTES)?),
                None => None,
            };
            if let Some(text) = text {
                return Ok(Some((file, text)));
            }
        }
        Ok(None)
    }

    /// The sound settings of a config that has a wrong one, with the change's own in place of the rest.
    fn salvaged(&self, text: &str) -> Option<Config> {
        let own = self.own.file.as_ref().and_then(|file| disk::read_text(file, MAX_FILE_BYTES).ok());
        let (earlier, mut config): (Value, Value) =
            (from_yaml(text).ok()?, from_yaml(own.as_deref().unwrap_or("{}")).ok()?);
        config.as_object_mut()?.remove("policy_changes");
        overlay(&mut config, "", &earlier);
        Config::parse(&config.to_string()).ok()
    }

    /// Each file's path in the base and now.
    pub(super) fn moves(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.changes.iter().filter_map(|(to, change)| Some((change.moved_from.as_deref()?, to)))
    }

    /// Moving a prompt does not take it out of the base's overrides, nor out of its suite unless another has it now.
    fn follow_moves(&mut self) -> Result<()> {
        let own = self.own;
        let suites: Vec<Globs> = own.config.gate.values().map(|suite| suite.prompt_files()).collect();
        let moves = self.moves().map(|(from, to)| {
            let has_suite = suites.iter().any(|files| files.matches(&own.relative(to)));
            (self.earlier.relative(from), self.earlier.relative(to), has_suite)
        });
        let moves: Vec<_> = moves.filter(|(_, to, _)| !to.starts_with("..")).collect();
        let followed = |patterns: &Globs, is_suite: bool| {
            let left = moves.iter().filter(|(from, to, has_suite)| {
                patterns.matches(from) && !patterns.matches(to) && !(is_suite && *has_suite)
            });
            let left = left.map(|(_, to, _)| globset::escape(&disk::slashed(to)));
            Globs::new(patterns.patterns().iter().cloned().chain(left))
        };
        for entry in &mut self.earlier.config.check.overrides {
            entry.paths = followed(&entry.paths, false)?;
        }
        for suite in self.earlier.config.gate.values_mut() {
            suite.prompts = followed(&suite.prompts, true)?;
        }
        Ok(())
    }
}

/// Sets each member of `settings` in the object at a JSON pointer, or as much of it as leaves a sound config.
fn overlay(config: &mut Value, pointer: &str, settings: &Value) {
    for (key, value) in settings.as_object().into_iter().flatten() {
        let mut tried = config.clone();
        let Some(object) = tried.pointer_mut(pointer).and_then(Value::as_object_mut) else { return };
        object.insert(key.clone(), value.clone());
        match Config::parse(&tried.to_string()) {
            Ok(_) => *config = tried,
            Err(_) => overlay(config, &format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), value),
        }
    }
}

fn text_of(bytes: &[u8]) -> String {
    decode(bytes).unwrap_or_else(|lossy| lossy).into_owned()
}
