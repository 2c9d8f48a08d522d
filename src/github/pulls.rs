//! Finds pull requests, and who approved them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::client::{Answer, Client, encoded};
use super::{PullRequest, Run};
use crate::git::Commit;

#[derive(Deserialize)]
pub(super) struct User {
    pub login: String,
}

#[derive(Deserialize)]
struct Review {
    user: Option<User>,
    state: String,
    commit_id: Option<String>,
}

#[derive(Deserialize)]
struct Associated {
    #[serde(flatten)]
    pull: PullRequest,
    merged_at: Option<String>,
    merge_commit_sha: Option<String>,
}

impl Client {
    pub fn pull(&self, number: u64) -> Answer<PullRequest> {
        self.get(&format!("pulls/{number}"))
    }

    /// The open pull request whose latest commit a run was for. A fork's run does not name it.
    pub fn pull_of_run(&self, run: &Run) -> Answer<Option<PullRequest>> {
        let (Some(repository), Some(branch)) = (&run.head_repository, &run.head_branch) else { return Ok(None) };
        let head = format!("{}:{branch}", repository.full_name.split('/').next().unwrap_or_default());
        let pulls: Vec<PullRequest> = self.list(&format!("pulls?state=open&head={}", encoded(&head)), None)?;
        Ok(pulls.into_iter().find(|pull| pull.head.sha == run.head_sha))
    }

    /// The pull request whose merge made this commit.
    pub fn pull_merged_as(&self, commit: &Commit) -> Answer<Option<PullRequest>> {
        let pulls: Vec<Associated> = self.list(&format!("commits/{}/pulls", commit.id()), None)?;
        let made_it =
            |pull: &Associated| pull.merged_at.is_some() && pull.merge_commit_sha.as_deref() == Some(commit.id());
        Ok(pulls.into_iter().find(made_it).map(|found| found.pull))
    }

    /// Those whose last word on the pull request is an approval of its latest commit.
    pub fn approvals(&self, pull: &PullRequest) -> Answer<Vec<String>> {
        let reviews: Vec<Review> = self.list(&format!("pulls/{}/reviews", pull.number), None)?;
        let mut approves = BTreeMap::new();
        for review in reviews.into_iter().filter(|review| !["COMMENTED", "PENDING"].contains(&&*review.state)) {
            let is_approval = review.state == "APPROVED" && review.commit_id.as_deref() == Some(pull.head.sha.id());
            approves.extend(review.user.map(|user| (user.login, is_approval)));
        }
        Ok(approves.into_iter().filter_map(|(login, approves)| approves.then_some(login)).collect())
    }
}
