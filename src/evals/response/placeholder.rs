//! What a runner or a person saves in place of an answer. It would meet any check for an absence.

use serde_json::Value;

use super::{Response, pattern};
use crate::evals::values;

impl Response<'_> {
    /// Whether all of it is an empty value, a note that the case did not run, or an error. An answer may speak of one.
    pub fn is_placeholder(&self) -> bool {
        let answer = self.answer();
        let text = answer.bare.trim_matches(|c: char| c.is_ascii_punctuation() || " 。【】".contains(c));
        let mark = pattern!(
            r"^(?:|null|nan|undefined|object object|todo|no (?:response|output)|not run|未実[施行]|(?:出力|応答)(?:なし|無し))$"
        );
        let error = pattern!(
            r"^(?:error[:\]]|(?:[a-z_.]+error: )?error code|exception:|traceback \(most)",
            r"|^(?:error|request timed out|connection (?:error|refused)|rate limit (?:exceeded|reached)|",
            r"an error occurred(?: while processing your request)?|",
            r"(?:[45][0-9]{2} )?(?:internal server error|bad gateway|service unavailable|gateway timeout|too many requests)|",
            r"エラー(?:が発生しました)?|タイムアウトしました)$",
        );
        mark.is_match(text)
            || error.is_match(text)
            || pattern!(r"^(?:None|#N/A|#NAME\?|#(?:REF|VALUE|NUM|NULL|ERROR|DIV/0)!)$").is_match(self.text.trim())
            // A model may itself refuse in that form.
            || is_error_body(&answer.text) && !answer.declines()
    }
}

/// The body of an API's failure, which holds nothing else.
fn is_error_body(text: &str) -> bool {
    let body =
        (text.trim_start().starts_with('{') && text.contains("\"error\"")).then(|| serde_json::from_str(text).ok());
    body.flatten().is_some_and(|body: Value| {
        (body["error"]["message"].is_string() || body["type"] == "error")
            && values::members(&body).all(|(key, _)| ["error", "type", "request_id"].contains(&key))
    })
}
