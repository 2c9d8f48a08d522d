//! Keeps one comment on a pull request up to date.

use http::Method;
use serde::Deserialize;
use serde_json::json;

use super::client::{Answer, Client, encoded};
use super::pulls::User;
use super::retry::Setback;

pub const MAX_COMMENT_CHARS: usize = 65_536;
/// Who writes with a workflow's own token.
const ACTIONS_BOT: &str = "github-actions[bot]";

/// The comment that one use of promptflow keeps on one pull request.
pub struct Sticky<'a> {
    client: &'a Client,
    pull_number: u64,
    marker: String,
}

#[derive(Deserialize)]
struct Comment {
    id: u64,
    user: Option<User>,
    body: Option<String>,
}

impl<'a> Sticky<'a> {
    /// `key` tells apart several uses on one pull request.
    pub fn new(client: &'a Client, pull_number: u64, key: &str) -> Self {
        let key = encoded(key).to_string().replace('-', "%2D");
        let marker = if key.is_empty() { "<!-- promptflow -->".into() } else { format!("<!-- promptflow {key} -->") };
        Self { client, pull_number, marker }
    }

    /// How many characters a text may have.
    pub fn room(&self) -> usize {
        MAX_COMMENT_CHARS.saturating_sub(self.marker.len() + 1)
    }

    /// Replaces the comment's text. Where there is no comment yet, `create` says whether to make one.
    pub fn write(&self, text: &str, create: bool) -> Answer<()> {
        let body = format!("{}\n{text}", self.marker);
        let mut posts = 0;
        let mut unanswered = None;
        // Each try looks first, as a write that seemed to fail may have gone through.
        self.client.retrying(|| {
            let ours = self.ours()?;
            if let Some(first) = ours.first() {
                self.delete(&ours[1..]);
                return self.update(first, &body);
            }
            if !create {
                return Ok(());
            }
            // A write that was never answered may still be on its way.
            unanswered.clone().map_or(Ok(()), Err)?;
            posts += 1;
            let url = self.client.url(&format!("issues/{}/comments", self.pull_number));
            self.client.send(Method::POST, &url, Some(&json!({ "body": body }))).map(drop).inspect_err(|failure| {
                unanswered = (failure.setback == Setback::Silence).then(|| failure.clone());
            })
        })?;
        if posts > 1 {
            self.delete(self.ours().unwrap_or_default().get(1..).unwrap_or_default());
        }
        Ok(())
    }

    /// Oldest first. Anyone can copy the marker, so the author must be right too.
    fn ours(&self) -> Answer<Vec<Comment>> {
        let mut comments: Vec<Comment> = self.client.list(&format!("issues/{}/comments", self.pull_number), None)?;
        comments.retain(|comment| comment.body.as_ref().is_some_and(|body| body.starts_with(&self.marker)));
        if !comments.is_empty() {
            let author = self.author()?;
            comments.retain(|comment| comment.user.as_ref().is_some_and(|user| user.login == author));
        }
        Ok(comments)
    }

    /// Whom the token stands for. `GET /user` is closed to a workflow's token; GraphQL is not.
    fn author(&self) -> Answer<String> {
        let query = json!({ "query": "query { viewer { login } }" });
        match self.client.send(Method::POST, &self.client.graphql_url, Some(&query)) {
            Ok(reply) => Ok(reply["data"]["viewer"]["login"].as_str().unwrap_or(ACTIONS_BOT).to_owned()),
            Err(failure) if failure.setback == Setback::Final => Ok(ACTIONS_BOT.to_owned()),
            Err(failure) => Err(failure),
        }
    }

    fn update(&self, comment: &Comment, body: &str) -> Answer<()> {
        if comment.body.as_deref() == Some(body) {
            return Ok(());
        }
        self.client.send(Method::PATCH, &self.url_of(comment), Some(&json!({ "body": body }))).map(drop)
    }

    /// Removes the doubles that two runs at once, or a late write, have left. The next run tries again.
    fn delete(&self, doubles: &[Comment]) {
        for comment in doubles {
            let _ = self.client.send(Method::DELETE, &self.url_of(comment), None);
        }
    }

    fn url_of(&self, comment: &Comment) -> String {
        self.client.url(&format!("issues/comments/{}", comment.id))
    }
}
