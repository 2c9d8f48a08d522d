//! Loads `promptflow.yaml` into the settings that `lint` and `gate` own.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::from_yaml;
use crate::{disk, gate, lint};

pub const FILE_NAME: &str = "promptflow.yaml";
const MAX_BYTES: u64 = 1 << 20;

/// The settings of promptflow. Paths are relative to this file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The version of this format, which is 1.
    pub version: Option<u32>,
    /// How prompts are linted.
    pub check: lint::Settings,
    /// How eval results are judged: one entry for each suite.
    pub gate: IndexMap<String, gate::Suite>,
}

/// A config, and where it applies.
#[derive(Debug, Clone)]
pub struct Project {
    pub config: Config,
    /// The config file, as the way to it from the working directory.
    pub file: Option<PathBuf>,
    /// The config's folder, or else the working directory. Absolute.
    pub root: PathBuf,
    /// Absolute.
    pub working_directory: PathBuf,
}

impl Project {
    /// Loads the named config, or else the nearest one upward from the working directory.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let here = dunce::canonicalize(".").map_err(|error| disk::unreadable(Path::new("."), &error))?;
        Self::load_from(here, named)
    }

    /// As `load`, for an absolute folder that stands for the working directory.
    pub fn load_from(here: PathBuf, named: Option<&Path>) -> Result<Self> {
        let nearest = || here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file());
        let Some(file) = named.map(|file| disk::normalize(&here.join(file))).or_else(nearest) else {
            return Ok(Self { config: Config::default(), file: None, root: here.clone(), working_directory: here });
        };
        let shown = disk::relative_to(&file, &here);
        let config =
            Config::parse(&disk::read_text(&file, MAX_BYTES)?).map_err(|error| error.in_file(disk::slashed(&shown)))?;
        let root = file.parent().unwrap_or(&here).to_owned();
        Ok(Self { config, file: Some(shown), root, working_directory: here })
    }

    /// A path of the config, as the way to it from the working directory.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        disk::relative_to(&self.root.join(path), &self.working_directory)
    }

    /// A path from the working directory, as the config's patterns see it.
    pub fn relative(&self, path: &Path) -> PathBuf {
        disk::relative_to(&self.working_directory.join(path), &self.root)
    }
}

impl Config {
    pub fn parse(text: &str) -> Result<Self> {
        let config: Self = from_yaml::<Option<Self>>(text)?.unwrap_or_default();
        match config.version {
            None | Some(1) => Ok(config),
            Some(version) => {
                Err(Error::new(format!("version {version} is not known"), "Upgrade promptflow, or write `version: 1`."))
            }
        }
    }
}
