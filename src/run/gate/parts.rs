//! Notes the other files that a prompt is made of, as its reader asks for them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::prompt::{Disk, Neighbours};

pub struct Parts {
    disk: Disk,
    asked: Mutex<Vec<Part>>,
}

/// It need not exist: a file that appears there changes the prompt too.
pub struct Part {
    /// From the working directory.
    pub path: PathBuf,
    /// Whether its text is sent, unlike that of a settings file.
    pub is_sent: bool,
}

impl Parts {
    pub fn within(root: PathBuf) -> Self {
        Self { disk: Disk { root }, asked: Mutex::default() }
    }

    /// One of those that were asked for and not yet taken.
    pub fn take(&self) -> Option<Part> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    /// `None` for a file that is absent, or outside the project.
    pub fn text_of(&self, part: &Part) -> Option<String> {
        self.disk.read(&part.path)
    }

    fn note(&self, path: &Path, is_sent: bool) {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).push(Part { path: path.to_owned(), is_sent });
    }
}

impl Neighbours for Parts {
    fn read(&self, path: &Path) -> Option<String> {
        self.note(path, false);
        self.disk.read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.disk.exists(path)
    }

    fn includes(&self, path: &Path) -> bool {
        self.note(path, true);
        self.exists(path)
    }
}
