//! What a runner or a person saves in place of an answer. It would meet any check for an absence.

use serde_json::Value;

use super::{Response, ends_sentence, pattern};
use crate::evals::values;

impl Response<'_> {
    /// Whether it is an empty value, a note that the case did not run, or the text of an error.
    pub fn is_placeholder(&self) -> bool {
        let answer = self.answer();
        let text = answer.bare.trim_matches(|c: char| c.is_ascii_punctuation() || " 。【】".contains(c));
        let marks = pattern!(
            r"^(?:|null|nil|nan|n/?a|undefined|error|object object|todo|tbd|pending|skip(?:ped)?|failed|cancell?ed|",
            r"empty|blank|no (?:response|output|content)|not (?:run|tested)(?: yet)?|loading|",
            r"未(?:実施|実行|回答|入力|取得|確認)|(?:出力|応答|回答)(?:なし|無し)|スキップ|保留|エラー|失敗)$",
        );
        let spreadsheet_error = pattern!(r"^#[A-Z][A-Z/0_]+[!?]$");
        marks.is_match(text)
            || self.text.trim() == "None"
            || spreadsheet_error.is_match(self.text.trim())
            || is_error(text)
            // A model may itself refuse in that form.
            || holds_error(&answer.text) && !answer.declines()
    }
}

/// An error starts with its name, or with a short sentence that ends in what went wrong. An answer that speaks of an
/// error goes on, or speaks to the reader.
fn is_error(text: &str) -> bool {
    let name = pattern!(
        r"^(?:[a-z_.]*(?:error|exception) ?[:\](]|error code|traceback \(most|エラー ?[:\]】]|(?:http )?[45][0-9]{2} (?:[a-z ]*error|not found|forbidden|bad request))"
    );
    let failure = pattern!(
        r"^(?:[^ ]+ ){0,6}(?:timed out|timeout|(?:server|connection|api|network|unknown|unexpected) error|bad gateway|",
        r"service (?:is )?(?:temporarily )?unavailable|overloaded|too many requests|unauthorized|(?:limit|quota|length) (?:exceeded|reached)|",
        r"connection (?:refused|reset)|(?:request|call|fetch) failed|invalid api key|error (?:has )?occurred|went wrong)(?:$|[:,]| (?:\(|after|while|for|by))",
        r"|^.{0,30}(?:エラー(?:が発生(?:しました|いたしました)?|です|になりました)?|タイムアウト(?:しました)?|に失敗しました|(?:制限|上限)に達しました)(?:$|[:(])",
    );
    let end = text.char_indices().take(200).find(|(at, c)| ends_sentence(text, *at, *c)).map(|(at, _)| at);
    let first = &text[..end.unwrap_or(text.len())];
    name.is_match(text)
        || failure.is_match(first)
            && !pattern!(r"^(?:if|when|you|your|that|this|it) |(?:^| )no |お客様|ご").is_match(first)
}

/// The body of an API's failure.
fn holds_error(text: &str) -> bool {
    let body =
        (text.trim_start().starts_with('{') && text.contains("\"error")).then(|| serde_json::from_str(text).ok());
    body.flatten()
        .is_some_and(|body: Value| values::error(&body["error"]).is_some() || body["errors"][0]["message"].is_string())
}
