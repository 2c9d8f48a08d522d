//! Requests to the API: bounded in time and size, and repeated where that is safe.
//!
//! octocrab carries them. Its typed calls are passed over, as they retry writes, ignore some statuses
//! and reject replies that the API allows.

use std::cell::Cell;
use std::fmt;
use std::io::Write;
use std::time::Duration;

use http::{Method, StatusCode};
use octocrab::Octocrab;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Workflow;
use super::retry::Setback;
use crate::text;
use crate::text::excerpt;

const TRIES: u32 = 3;
/// All the waits between tries together last no longer than this many timeouts.
const PATIENCE: u32 = 6;
/// A download may take this many timeouts.
const DOWNLOAD_TIME: u32 = 30;
const PAGE_SIZE: usize = 100;
const MAX_PAGES: usize = 100;
/// A page of the longest comments fits.
const MAX_REPLY_BYTES: u64 = 64 << 20;

pub struct Client {
    runtime: tokio::runtime::Runtime,
    api: Octocrab,
    /// Has no token.
    anonymous: reqwest::Client,
    repository_url: String,
    pub(super) graphql_url: String,
    timeout: Duration,
    patience: Cell<Duration>,
}

/// Why GitHub did not do what was asked.
#[derive(Debug, Clone)]
pub struct Failure {
    pub(super) status: Option<StatusCode>,
    pub(super) setback: Setback,
    message: String,
}

pub(super) type Answer<T> = Result<T, Failure>;

impl Client {
    pub fn new(workflow: &Workflow, token: &str, timeout: Duration) -> Answer<Self> {
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Failure::new(text!("github-token")));
        }
        // This fails only where one is installed already.
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with only a C compiler")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Failure::new)?;
        let transport = |redirects| {
            let builder = reqwest::Client::builder().connect_timeout(timeout).read_timeout(timeout);
            builder.redirect(redirects).build().map_err(|error| Failure::of(&error))
        };
        let api = {
            let _inside = runtime.enter();
            // octocrab would put a base's path in front of every other, and GraphQL's lies beside the API's.
            let host = workflow.api_url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/");
            let builder = Octocrab::builder().personal_token(token).base_uri(host);
            let transport = transport(reqwest::redirect::Policy::none())?;
            builder.and_then(|builder| builder.build_with_reqwest(transport)).map_err(|error| Failure::of(&error))?
        };
        Ok(Self {
            runtime,
            api,
            anonymous: transport(reqwest::redirect::Policy::default())?,
            repository_url: format!("{}/repos/{}", workflow.api_url, workflow.repository),
            graphql_url: workflow.graphql_url.clone(),
            timeout,
            patience: Cell::new(timeout * PATIENCE),
        })
    }

    /// The address of a route of this repository.
    pub(super) fn url(&self, route: &str) -> String {
        format!("{}/{route}", self.repository_url)
    }

    pub(super) fn get<T: DeserializeOwned>(&self, route: &str) -> Answer<T> {
        self.retrying(|| self.send(Method::GET, &self.url(route), None)).and_then(parse)
    }

    /// Every page of a listing. `key` names the list, where an object holds it.
    pub(super) fn list<T: DeserializeOwned>(&self, route: &str, key: Option<&str>) -> Answer<Vec<T>> {
        let separator = if route.contains('?') { '&' } else { '?' };
        let mut items = Vec::new();
        for page in 1..=MAX_PAGES {
            let url = self.url(&format!("{route}{separator}per_page={PAGE_SIZE}&page={page}"));
            let (mut reply, has_next) = self.retrying(|| self.exchange(Method::GET, &url, None))?;
            let list = match key {
                Some(key) => reply.get_mut(key).map(Value::take).unwrap_or_default(),
                None => reply,
            };
            let list: Vec<T> = parse(list)?;
            let is_last = !has_next && list.len() < PAGE_SIZE;
            items.extend(list);
            if is_last {
                return Ok(items);
            }
        }
        Err(Failure::new(text!("github-long-list", limit = MAX_PAGES * PAGE_SIZE)))
    }

    /// Repeats what can do no harm when it is done twice.
    pub(super) fn retrying<T>(&self, mut attempt: impl FnMut() -> Answer<T>) -> Answer<T> {
        for earlier_tries in 0..TRIES - 1 {
            let failure = match attempt() {
                Err(failure) => failure,
                done => return done,
            };
            let wait = failure.setback.wait(earlier_tries, self.timeout / 20);
            let Some(wait) = wait.filter(|wait| *wait <= self.patience.get()) else { return Err(failure.settled()) };
            self.patience.set(self.patience.get() - wait);
            std::thread::sleep(wait);
        }
        attempt().map_err(Failure::settled)
    }

    /// One try.
    pub(super) fn send(&self, method: Method, url: &str, body: Option<&Value>) -> Answer<Value> {
        self.exchange(method, url, body).map(|(reply, _)| reply)
    }

    /// The reply, and whether it says that a page follows.
    fn exchange(&self, method: Method, url: &str, body: Option<&Value>) -> Answer<(Value, bool)> {
        self.within(self.timeout, async {
            let response = successful(self.request(method, url, body).await?).await?;
            let links = response.headers().get(http::header::LINK).and_then(|links| links.to_str().ok());
            let has_next = links.is_some_and(|links| links.contains("rel=\"next\""));
            let mut reply = Vec::new();
            copy(response, &mut reply, MAX_REPLY_BYTES).await?;
            let reply = if reply.is_empty() { Ok(Value::Null) } else { serde_json::from_slice(&reply) };
            Ok((reply.map_err(unexpected)?, has_next))
        })
    }

    /// One try at a download, which GitHub redirects to an address that must not get the token.
    pub(super) fn download(&self, route: &str, out: &mut dyn Write, limit: u64) -> Answer<()> {
        self.within(self.timeout * DOWNLOAD_TIME, async {
            let mut response = self.request(Method::GET, &self.url(route), None).await?;
            let location = response.headers().get(http::header::LOCATION).and_then(|location| location.to_str().ok());
            if let Some(location) = location.filter(|_| response.status().is_redirection()) {
                let request = self.anonymous.get(location).send();
                response = request.await.map_err(|error| Failure::of(&error.without_url()))?;
            }
            copy(successful(response).await?, out, limit).await
        })
    }

    async fn request(&self, method: Method, url: &str, body: Option<&Value>) -> Answer<reqwest::Response> {
        let uri: http::Uri = url.parse().map_err(Failure::new)?;
        let head = http::Request::builder().method(method).uri(uri).header("accept", "application/vnd.github+json");
        let request = self.api.build_request(head, body).map_err(|error| Failure::of(&error))?;
        let response = self.api.execute(request).await.map_err(|error| Failure::of(&error))?;
        Ok(response.map(reqwest::Body::wrap).into())
    }

    fn within<T>(&self, time: Duration, work: impl Future<Output = Answer<T>>) -> Answer<T> {
        self.runtime
            .block_on(async { tokio::time::timeout(time, work).await.unwrap_or_else(|_| Err(Failure::silence())) })
    }
}

/// A value as a part of an address.
pub(super) fn encoded(value: &str) -> impl fmt::Display {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(value, RESERVED)
}

pub(super) fn parse<T: DeserializeOwned>(reply: Value) -> Answer<T> {
    serde_json::from_value(reply).map_err(unexpected)
}

fn unexpected(error: serde_json::Error) -> Failure {
    Failure::new(text!("github-unexpected", error = error.to_string()))
}

async fn successful(response: reqwest::Response) -> Answer<reqwest::Response> {
    let (status, headers) = (response.status(), response.headers().clone());
    if status.is_success() {
        return Ok(response);
    }
    let mut body = Vec::new();
    // The status says enough where the body is lost.
    let _ = copy(response, &mut body, MAX_REPLY_BYTES).await;
    let body: Value = serde_json::from_slice(&body).unwrap_or_default();
    let said = body["message"].as_str().or(status.canonical_reason()).unwrap_or_default();
    let message = text!("github-status", status = status.as_u16(), reason = excerpt(said, 200));
    Err(Failure { status: Some(status), setback: Setback::of(status, &headers, said), message })
}

async fn copy(mut response: reqwest::Response, out: &mut dyn Write, limit: u64) -> Answer<()> {
    let mut size = 0;
    while let Some(chunk) = response.chunk().await.map_err(|error| Failure::of(&error.without_url()))? {
        size += chunk.len() as u64;
        if size > limit {
            return Err(Failure::new(text!("github-too-large", limit)));
        }
        out.write_all(&chunk).map_err(Failure::new)?;
    }
    Ok(())
}

impl Failure {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { status: None, setback: Setback::Final, message: message.to_string() }
    }

    fn silence() -> Self {
        Self { setback: Setback::Silence, ..Self::new(text!("github-timeout")) }
    }

    /// A failure on the way to GitHub, told by its root cause.
    fn of(error: &(dyn std::error::Error + 'static)) -> Self {
        let causes = || std::iter::successors(Some(error), |error| error.source());
        if causes().any(|cause| cause.downcast_ref().is_some_and(reqwest::Error::is_timeout)) {
            return Self::silence();
        }
        let cause = causes().last().unwrap_or(error).to_string();
        let message = text!("github-unreachable", cause = cause.lines().next().unwrap_or_default());
        Self { setback: Setback::Outage, ..Self::new(message) }
    }

    /// The tries are used up, so a caller that retries does not start them again.
    pub(super) fn settled(self) -> Self {
        let status = self.status.filter(|_| self.setback == Setback::Final);
        Self { setback: Setback::Final, status, ..self }
    }

    /// Whether the token may not do this.
    pub fn is_denial(&self) -> bool {
        matches!(self.status, Some(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN))
    }

    pub(super) fn is_gone(&self) -> bool {
        self.status == Some(StatusCode::GONE)
    }

    pub(super) fn is_not_found(&self) -> bool {
        self.status == Some(StatusCode::NOT_FOUND)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}
