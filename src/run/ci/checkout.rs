//! The runner's checkout, which is seldom deep enough to show where a change starts.

use std::path::Path;

use super::Host;
use crate::error::{Error, Result};
use crate::git::{Commit, Credentials, Repository};
use crate::github::PullRequest;
use crate::run::base::repository_of;
use crate::text;

pub struct Checkout {
    repository: Repository,
    pub head: Commit,
    /// Whether it is of the commit that GitHub started the run for.
    is_of_event: bool,
    credentials: Option<Credentials>,
}

impl Checkout {
    pub fn at(folder: &Path, host: &Host) -> Result<Self> {
        let help = &text!("ci-check-out");
        let repository = repository_of(folder).map_err(|error| Error::new(error.cause(), help))?;
        let head = repository.resolve("HEAD")?.ok_or_else(|| Error::new(text!("ci-no-commit"), help))?;
        let is_of_event = host.workflow.as_ref().is_some_and(|workflow| workflow.commit.as_ref() == Some(&head));
        Ok(Self { repository, head, is_of_event, credentials: host.credentials() })
    }

    pub fn obtain(&self, commit: &Commit) -> Result<()> {
        self.repository.obtain(commit, self.credentials.as_ref())
    }

    /// A checkout of another branch would show no change, and pass.
    pub fn ensure_holds(&self, commit: &Commit) -> Result<()> {
        match self.is_of_event || self.fork_point(commit, &self.head)? == *commit {
            true => Ok(()),
            false => Err(Error::new(text!("ci-wrong-checkout"), text!("ci-wrong-checkout-help"))),
        }
    }

    /// The first parent, if this is GitHub's trial merge of the pull request. The payload's base can be older.
    pub fn base_of_merge(&self, commit: &Commit, pull: &PullRequest) -> Result<Option<Commit>> {
        Ok(match &self.repository.parents(commit)?[..] {
            [base, head] if *head == pull.head.sha => Some(base.clone()),
            _ => None,
        })
    }

    /// The trial merge, or for a pull request that has none or an outdated one, its latest commit.
    pub fn fetch_change(&self, pull: &PullRequest) -> Result<Commit> {
        let merge = self.repository.fetch_tip(&format!("refs/pull/{}/merge", pull.number), self.credentials.as_ref());
        match merge.ok().flatten() {
            Some(merge) if self.base_of_merge(&merge, pull)?.is_some() => Ok(merge),
            _ => self.obtain(&pull.head.sha).map(|()| pull.head.sha.clone()),
        }
    }

    pub fn fork_from_revision(&self, revision: &str, judged: Option<&Commit>) -> Result<Commit> {
        let tip = match self.repository.resolve(revision)? {
            Some(tip) => tip,
            None => self.tip_of(revision.strip_prefix("origin/").unwrap_or(revision))?,
        };
        self.fork_point(&tip, judged.unwrap_or(&self.head))
    }

    pub fn fork_from_branch(&self, branch: &str) -> Result<Commit> {
        self.fork_point(&self.tip_of(&format!("refs/heads/{branch}"))?, &self.head)
    }

    fn tip_of(&self, name: &str) -> Result<Commit> {
        // A colon or a plus would make the name an order to overwrite a branch here.
        let tip = (!name.contains([':', '+'])).then(|| self.repository.fetch_tip(name, self.credentials.as_ref()));
        tip.transpose()?
            .flatten()
            .ok_or_else(|| Error::new(text!("policy-unknown-commit", revision = name), text!("ci-check-spelling")))
    }

    pub fn fork_point(&self, base: &Commit, head: &Commit) -> Result<Commit> {
        self.obtain(base)?;
        if self.repository.parents(head)?.contains(base) {
            return Ok(base.clone());
        }
        let find = || self.repository.merge_base(base, head);
        let fork = self.repository.deepen_until(&[base, head], self.credentials.as_ref(), find)?;
        Ok(fork.unwrap_or_else(|| base.clone()))
    }
}
