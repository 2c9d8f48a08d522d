//! Infers the engine of a text whose format names none, from how it uses braces outside code.

use super::expression::split_keyword;
use super::placeholder::is_notation;
use super::{Code, Engine, Placeholder, Style, Template, placeholders};
use crate::text::Span;

const JINJA_TAGS: &[&str] = &["if", "for", "set", "include", "extends", "macro", "block", "raw", "endif", "endfor"];
const LIQUID_TAGS: &[&str] = &["assign", "capture", "unless", "elsif", "case", "render", "comment"];
const HANDLEBARS_BLOCKS: &[&str] = &["if", "unless", "each", "with"];

pub fn template(text: &str) -> Template {
    if memchr::memchr(b'{', text.as_bytes()).is_none() {
        return Template { guessed: true, ..Template::default() };
    }
    let code = Code::find(text);
    let engine = engine_of_logic(text, &code).unwrap_or_else(|| engine_of_placeholders(text, &code));
    let mut template = Template::guessed_as(text, engine);
    // Code in a prompt often shows another language's braces. Jinja and format strings fail on those too.
    let is_shown = |span: Span| {
        // No language writes `{{name}`, so that counts in a fence as well.
        let is_slip = span.of(text).starts_with("{{")
            && span.of(text).ends_with('}')
            && !span.of(text).contains([':', '"', '='])
            && !text[..span.start].ends_with(['$', '=']);
        code.around(span)
            .is_some_and(|code| !(Code::holds_only(code, span, text) || is_slip && Code::is_fence(code, text)))
    };
    template.errors.retain(|error| matches!(engine, Engine::FormatString | Engine::Jinja) || !is_shown(error.span));
    template.doubts.clear();
    template
}

fn engine_of_logic(text: &str, code: &Code) -> Option<Engine> {
    let mut engine = None;
    for at in memchr::memchr_iter(b'{', text.as_bytes()) {
        let rest = &text[at..];
        let sign = if let Some(tag) = rest.strip_prefix("{%") {
            match split_keyword(tag.trim_start_matches(['-', '+', ' '])).0 {
                keyword if LIQUID_TAGS.contains(&keyword) => Engine::Liquid,
                "elseif" => Engine::Nunjucks,
                keyword if JINJA_TAGS.contains(&keyword) => Engine::Jinja,
                _ => continue,
            }
        } else if let Some(tag) = rest.strip_prefix("{{").map(|tag| tag.trim_start_matches('~')) {
            let Some(name) = tag.strip_prefix(['#', '/', '^']) else { continue };
            match name.split_at(super::placeholder::name_length(name)) {
                (name, _) if HANDLEBARS_BLOCKS.contains(&name) => Engine::Handlebars,
                (name, after) if !name.is_empty() && after.starts_with("}}") => Engine::Mustache,
                _ => continue,
            }
        } else {
            continue;
        };
        // The dialects with tags of their own outrank those that they resemble.
        let is_general = matches!(sign, Engine::Jinja | Engine::Mustache);
        if !code.holds(Span::new(at, at)) && (engine.is_none() || !is_general) {
            engine = Some(sign);
        }
    }
    engine
}

fn engine_of_placeholders(text: &str, code: &Code) -> Engine {
    let mut found = placeholders(text);
    let is_sign = |placeholder: &Placeholder| {
        let is_workflow_expression = text[..placeholder.span.start].ends_with('$');
        !is_workflow_expression
            && !is_notation(text, placeholder.span.start)
            && code.around(placeholder.span).is_none_or(|code| Code::holds_only(code, placeholder.span, text))
    };
    found.retain(is_sign);
    let count = |style| found.iter().filter(|placeholder| placeholder.style == style).count();
    let (single, double) = (count(Style::Single), count(Style::Double));
    if count(Style::Node) > 0 {
        Engine::Dify
    } else if count(Style::Kernel) > 0 {
        Engine::SemanticKernel
    } else if doubled_objects(text)
        .filter(|&at| !is_in_program(at, text, code))
        .nth(if single > 0 { 0 } else { double })
        .is_some()
    {
        Engine::FormatString
    } else if double > 0 || count(Style::Lopsided) > single {
        Engine::DoubleBrace
    } else if count(Style::Dollar) > single {
        Engine::Dollar
    } else if single + count(Style::Call) > 0 {
        Engine::SingleBrace
    } else {
        Engine::None
    }
}

/// Whether the offset is in a fence of code, which can have format strings of its own.
fn is_in_program(at: usize, text: &str, code: &Code) -> bool {
    code.around(Span::new(at, at)).is_some_and(|code| {
        let language = code.of(text).trim_start().trim_start_matches(['`', '~']);
        ["py", "typescript", "ts", "javascript", "diff", "bash", "rust"].iter().any(|name| language.starts_with(name))
    })
}

/// Where an object is written `{{"key": …`.
pub fn doubled_objects(text: &str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), "{{").filter(|&at| {
        let key = text[at + 2..].trim_start().strip_prefix(['"', '\'']);
        key.and_then(|key| key.split_once(['"', '\'', '\n', '{'])).is_some_and(|(_, rest)| rest.starts_with(':'))
    })
}
