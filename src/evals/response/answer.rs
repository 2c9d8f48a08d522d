//! The part of an output that answers, without the reasoning or the prompt that was saved with it.

use std::borrow::Cow;

use serde_json::Value;

use super::pattern;
use crate::evals::values::items;

const MODELS: [&str; 3] = ["assistant", "model", "ai"];

/// `None` where all of it answers.
pub(super) fn within(text: &str) -> Option<Cow<'_, str>> {
    match last_reply(text) {
        Some(reply) => Some(after_reasoning(&reply).unwrap_or(&reply).to_owned().into()),
        None => after_reasoning(text).map(Cow::Borrowed),
    }
}

fn after_reasoning(text: &str) -> Option<&str> {
    if !text.contains(['<', '[']) {
        return None;
    }
    let ends =
        pattern!(r"(?i-u)[<\[]/(?:think|thinking|thought|reasoning|scratchpad)[>\]]|<\|channel\|>final<\|message\|>");
    let starts =
        pattern!(r"(?i-u)^\s*(?:<(?:think|thinking|thought|reasoning|scratchpad)>|\[think\]|<\|channel\|>analysis)");
    // A template can open the usual tags, so that the output only closes them.
    let is_opened = starts.is_match(text);
    let is_usual = |tag: &str| ["</think>", "</thinking>", "</reasoning>"].contains(&tag) || tag.starts_with("<|");
    let rest =
        ends.find_iter(text).filter(|end| is_opened || is_usual(end.as_str())).last().map(|end| &text[end.end()..]);
    // Reasoning that was cut off has led to no answer.
    if starts.is_match(rest.unwrap_or(text)) { Some("") } else { rest }
}

/// What the model said last, where the text is a message, a conversation or an API's whole response.
fn last_reply(text: &str) -> Option<String> {
    if !text.trim_start().starts_with(['[', '{']) || !text.contains("\"role\"") {
        return None;
    }
    let saved: Value = serde_json::from_str(text).ok()?;
    let lists = [&saved, &saved["messages"], &saved["choices"], &saved["output"]].into_iter().flat_map(items);
    let mut messages = lists.chain([&saved]).map(|it| it.get("message").filter(|it| it.is_object()).unwrap_or(it));
    let is_reply = |message: &&Value| {
        let has_words = ["content", "parts", "tool_calls"].iter().any(|key| message.get(key).is_some());
        has_words && message["role"].as_str().is_some_and(|role| MODELS.contains(&role))
    };
    let reply = messages.rfind(is_reply)?;
    // One flat object may be the JSON that the model was asked for.
    if saved["content"].is_string() {
        return None;
    }
    let parts = ["content", "parts", "tool_calls"].iter().flat_map(|key| match &reply[key] {
        Value::Array(parts) => &parts[..],
        Value::Null => &[],
        whole => std::slice::from_ref(whole),
    });
    let said =
        parts.filter(|part| part["thought"] != true && part["type"] != "thinking" && part["type"] != "reasoning");
    let words = |part: &Value| part.as_str().or(part["text"].as_str()).map_or_else(|| part.to_string(), str::to_owned);
    Some(said.map(words).collect::<Vec<_>>().join("\n"))
}
