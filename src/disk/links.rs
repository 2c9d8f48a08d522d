use std::path::Path;

use super::slashed;
use crate::error::{Error, Result};

/// Refuses a link that stands inside `root` and leads out of it, through which a pull request could have
/// any file of the machine quoted or rewritten.
pub fn refuse_link_out_of(root: &Path, path: &Path) -> Result<()> {
    LinkGuard::new(root).check(path)
}

/// As `refuse_link_out_of` for many files, whose folder is looked at once.
pub struct LinkGuard<'a> {
    root: &'a Path,
    /// The last folder that no link inside the root led to.
    plain_folder: Option<&'a Path>,
}

impl<'a> LinkGuard<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, plain_folder: None }
    }

    pub fn check(&mut self, path: &'a Path) -> Result<()> {
        let root = self.root;
        let is_inside = |path: &Path| dunce::canonicalize(path).map(|real| real.starts_with(root));
        let is_own_link = |link: &Path| {
            let stands_inside = |link: &Path| link.parent().is_some_and(|folder| is_inside(folder).unwrap_or(false));
            link.is_symlink() && std::path::absolute(link).is_ok_and(|link| stands_inside(&link))
        };
        let is_plain = |folder: &&Path| Some(*folder) == self.plain_folder || !folder.ancestors().any(is_own_link);
        self.plain_folder = path.parent().filter(is_plain);
        let has_linked_folder = self.plain_folder.is_none() && path.parent().is_some();
        if (has_linked_folder || is_own_link(path)) && !is_inside(path).unwrap_or(true) {
            let help = "Put the file itself in the project, or name the place that the link leads to.";
            return Err(Error::new("is a link that leads out of the project", help).in_file(slashed(path)));
        }
        Ok(())
    }
}
