//! The part of an output that answers, without the reasoning or the prompt that was saved with it.

use std::borrow::Cow;

use serde_json::Value;

use super::pattern;
use crate::evals::values::items;

const MODELS: [&str; 3] = ["assistant", "model", "ai"];
const OTHERS: [&str; 5] = ["system", "developer", "user", "human", "tool"];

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
    let rest = ends.find_iter(text).last().map(|end| &text[end.end()..]);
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
    let messages = lists.chain([&saved]).map(|it| it.get("message").filter(|it| it.is_object()).unwrap_or(it));
    let is_by = |message: &Value, roles: &[&str]| {
        let has_words = ["content", "parts", "tool_calls"].iter().any(|key| message.get(key).is_some());
        has_words && message["role"].as_str().is_some_and(|role| roles.contains(&role))
    };
    let Some(reply) = messages.clone().rfind(|message| is_by(message, &MODELS)) else {
        return items(&saved).iter().any(|message| is_by(message, &OTHERS)).then(String::new);
    };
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
