//! Whether a request is worth repeating, and after how long.

use std::time::Duration;

use http::{HeaderMap, StatusCode};

/// What GitHub asks for where a rate limit names no time.
const DEFAULT_LIMIT_WAIT: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setback {
    /// Turned away by a rate limit, so nothing was done. It may say for how long.
    Limited(Option<Duration>),
    /// The server or the way to it failed. A write may have gone through.
    Outage,
    /// No answer came in time. A write may yet go through.
    Silence,
    /// Repeating it would change nothing.
    Final,
}

impl Setback {
    pub fn of(status: StatusCode, headers: &HeaderMap, message: &str) -> Self {
        let number = |name: &str| headers.get(name)?.to_str().ok()?.trim().parse::<u64>().ok();
        let until_reset = || {
            let reset = number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0))?;
            Some(reset.saturating_sub(jiff::Timestamp::now().as_second().unsigned_abs()).saturating_add(1))
        };
        let wait = number("retry-after").or_else(until_reset).map(Duration::from_secs);
        match status.as_u16() {
            429 => Self::Limited(wait),
            403 if wait.is_some() || message.contains("rate limit") => Self::Limited(wait),
            500.. => Self::Outage,
            _ => Self::Final,
        }
    }

    /// The wait after so many earlier tries. An outage's starts at `pause`.
    pub fn wait(self, earlier_tries: u32, pause: Duration) -> Option<Duration> {
        match self {
            Self::Limited(Some(wait)) => Some(wait),
            Self::Limited(None) => Some(DEFAULT_LIMIT_WAIT * (1 << earlier_tries)),
            Self::Outage | Self::Silence => Some(pause * (1 << earlier_tries)),
            Self::Final => None,
        }
    }
}
