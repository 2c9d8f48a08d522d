use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::lexicon::lists::schema_mismatch::{FIELD, GIVES, INPUT, OTHER_FORMAT};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::document::layout::BlockKind;
use crate::prompt::document::prose::{Sentence, Voice};
use crate::prompt::template::MarkerKind;
use crate::prompt::{Message, Role};
use crate::text::{Span, excerpt};

const DECLARED: &str = "the answer's form is declared here";

pub fn check(context: &Context) -> Vec<Defect> {
    let (output, messages) = (&context.prompt.output, &context.prompt.messages);
    if let Some(place) = output.json_mode.filter(|_| !messages.iter().any(may_mention_json)) {
        let defect = Defect::new("JSON mode is on, but no message has the word \"JSON\"");
        let help = "Ask for JSON in the prompt, and name its keys. OpenAI's API refuses the request otherwise.";
        return vec![defect.at(place, "JSON mode").help(help).subject("")];
    }
    let Some((schema, place)) = output.schema.as_ref().filter(|(schema, _)| has_structure(schema)) else {
        return Vec::new();
    };
    let mut known = FxHashSet::from_iter(context.prompt.inputs.declared.iter().map(|input| &*input.name));
    collect_names(schema, &mut known);
    let mut defects = Vec::new();
    for message in messages {
        defects.extend(examples(message).find_map(|(span, example)| {
            let fault = is_meant_for(&example, schema).then(|| fault(&example, schema)).flatten()?;
            Some(Defect::new(format!("The example {fault}")).at(message.locate(span), "this example"))
        }));
        let mut instructions = message.document.prose.sentences.iter().filter(|it| it.is_instruction() && !it.negative);
        defects.extend(instructions.find_map(|sentence| conflict(context, message, sentence, &known)));
    }
    let place = Span::new(place.start, place.start + place.of(context.file.text).lines().next().map_or(0, str::len));
    defects.into_iter().map(|defect| defect.at(place, DECLARED)).collect()
}

/// An include, or a system message that is all variable, can bring the word in.
fn may_mention_json(message: &Message) -> bool {
    let (text, markers) = (message.as_str(), &message.template.markers);
    text.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"json"))
        || markers.iter().any(|marker| marker.kind == MarkerKind::Include)
        || message.role == Role::System && markers.first().is_some_and(|marker| marker.span.len() == text.trim().len())
        || message
            .template
            .variables
            .iter()
            .any(|it| ["format", "instruction", "schema"].iter().any(|word| it.path.contains(word)))
}

fn has_structure(schema: &Value) -> bool {
    schema["properties"].as_object().is_some_and(|properties| !properties.is_empty()) || schema["items"].is_object()
}

/// Every key and string in the schema: its properties at any depth, and their allowed values.
fn collect_names<'a>(schema: &'a Value, names: &mut FxHashSet<&'a str>) {
    match schema {
        Value::String(text) => drop(names.insert(text)),
        Value::Array(items) => items.iter().for_each(|item| collect_names(item, names)),
        Value::Object(entries) => {
            names.extend(entries.keys().map(String::as_str));
            entries.values().for_each(|value| collect_names(value, names));
        }
        _ => {}
    }
}

/// The JSON objects that a message shows, but for those marked as wrong.
fn examples(message: &Message) -> impl Iterator<Item = (Span, Value)> {
    let (text, document) = (message.as_str(), &message.document);
    let blocks = document.layout.blocks.iter().zip(&document.prose.voices);
    let shown = blocks.filter(|(block, voice)| **voice != Voice::BadExample && block.kind != BlockKind::Comment);
    shown.filter_map(move |(block, _)| {
        let start = block.span.start + block.span.of(text).find('{')?;
        let mut values = serde_json::Deserializer::from_str(&text[start..block.span.end]).into_iter::<Value>();
        let value = values.next()?.ok()?;
        Some((Span::new(start, start + values.byte_offset()), value))
    })
}

/// An object that shares few keys with the schema shows something else, such as the input.
fn is_meant_for(example: &Value, schema: &Value) -> bool {
    let (Some(example), Some(properties)) = (example.as_object(), schema["properties"].as_object()) else {
        return false;
    };
    let shared = example.keys().filter(|key| properties.contains_key(*key)).count();
    shared > 0 && shared * 2 >= example.len()
}

/// The first way in which the example departs from the schema. A string may describe the value that goes there.
fn fault(example: &Value, schema: &Value) -> Option<String> {
    let named = |name: &str| excerpt(name, 40);
    match example {
        Value::Array(items) => items.iter().find_map(|item| fault(item, &schema["items"])),
        Value::Object(entries) => {
            let properties = schema["properties"].as_object()?;
            let is_open = !matches!(schema["additionalProperties"], Value::Null | Value::Bool(false));
            if let Some(key) = entries.keys().find(|key| !is_open && !properties.contains_key(*key)) {
                return Some(format!("has the key `{}`, which the output schema lacks", named(key)));
            }
            let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            if let Some(key) = required.find(|key| !entries.contains_key(*key)) {
                return Some(format!("lacks `{}`, which the output schema requires", named(key)));
            }
            entries.iter().find_map(|(key, value)| match properties.get(key)? {
                property if is_allowed(value, property) => fault(value, property),
                _ => Some(format!("gives `{}` a value that the output schema does not allow", named(key))),
            })
        }
        _ => None,
    }
}

fn is_allowed(value: &Value, schema: &Value) -> bool {
    let is_type_name = |text: &str| matches!(text, "string" | "str" | "enum");
    if let (Some(choices), Some(text)) = (schema["enum"].as_array(), value.as_str()) {
        return choices.contains(value)
            || is_type_name(text)
            || text.is_empty()
            || !text.chars().all(char::is_alphabetic);
    }
    match (schema["type"].as_str(), value) {
        (_, Value::Null) => true,
        (Some("number" | "integer" | "float"), Value::String(text)) => text.parse::<f64>().is_err(),
        (Some("boolean"), Value::String(text)) => !matches!(&**text, "true" | "false" | "yes" | "no"),
        (Some("string" | "array" | "object"), Value::String(_)) => true,
        (Some("number" | "integer" | "float"), _) => value.is_number(),
        (Some("boolean"), _) => value.is_boolean(),
        (Some("array"), _) => value.is_array(),
        (Some("object"), _) => value.is_object(),
        (Some("string"), _) => false,
        _ => true,
    }
}

/// An instruction that asks for another format, or for a field that the schema lacks.
fn conflict(context: &Context, message: &Message, sentence: &Sentence, known: &FxHashSet<&str>) -> Option<Defect> {
    let (prose, text) = (&message.document.prose, message.as_str());
    let clause = prose.clause(sentence);
    let at = |span, text: String| Some(Defect::new(text).at(message.locate(span), "asked for here"));
    if let Some(cue) = clause.first(OTHER_FORMAT).filter(|_| !clause.has(FIELD) && sentence.condition.is_none()) {
        let span = prose.span_of(cue);
        return at(span, format!("\"{}\" conflicts with the declared JSON schema", context.quote(message, span)));
    }
    if !clause.has(GIVES) || clause.has(INPUT) {
        return None;
    }
    clause.all(FIELD).find_map(|cue| {
        let word = prose.span_of(cue);
        let next = prose.quotes.partition_point(|quote| quote.start < word.start);
        let near = prose.quotes[next.saturating_sub(1)..].iter().take(2);
        let quote =
            *near.into_iter().find(|it| word.start.abs_diff(it.end) <= 1 || it.start.abs_diff(word.end) <= 1)?;
        let name = quote.of(text).trim_matches(['`', '"', '\'', '「', '」', '“', '”']);
        let is_unknown =
            name.chars().all(|c| c.is_alphanumeric() || c == '_') && !name.is_empty() && !known.contains(name);
        is_unknown.then(|| at(quote, format!("The output schema has no field {}", context.quote(message, quote))))?
    })
}
