//! Makes a prompt of each site.

use super::format_strings;
use super::literal::Body;
use super::names;
use super::sites::{self, Site};
use super::slips::Slips;
use super::syntax::{Node, Program, Shape};
use super::uses::Uses;
use super::values::{Text, Values};
use crate::prompt::template::{Engine, Marker, MarkerKind, Template, as_format_string};
use crate::prompt::{Input, Inputs, Kind, Message, Output, Prompt};
use crate::text::Span;

/// A shorter string is seldom all that a model is told.
const SHORTEST_WHOLE: usize = 200;

/// Where a program has one of these, code fixes the form of the answer.
const OUTPUT_IN_CODE: &[&str] = &[
    "response_format",
    "responseFormat",
    "tructured_output",
    "tructuredOutput",
    "response_model",
    "response_schema",
    "responseSchema",
    "output_type",
    "text_format",
    "generateObject",
    "streamObject",
    "OutputParser",
    "BaseModel",
    "z.object",
    "tools",
];

pub fn prompts(program: &Program, is_telling: bool, engine: Option<Engine>) -> Vec<Prompt> {
    let values = Values::new(program);
    let uses = Uses::find(&values);
    let mut sites = sites::find(&values, &uses, is_telling);
    if sites.is_empty() {
        return Vec::new();
    }
    sites.sort_by_key(|site| site.messages.iter().map(|(_, text)| text.node.span).min());
    let has_format_strings = format_strings::are_usual(&values, &uses, &sites);
    let assembler =
        Assembler { values: &values, uses: &uses, slips: Slips::new(&values, &uses), engine, has_format_strings };
    let declared = OUTPUT_IN_CODE.iter().any(|sign| program.text.contains(sign));
    // What a prompt's answer is for cannot be seen from a file that does not send it.
    let output = |site: &Site| Output { declared: declared || site.sent_from.is_none(), ..Output::default() };
    sites.iter().map(|site| Prompt { output: output(site), ..assembler.prompt(site) }).collect()
}

struct Assembler<'p> {
    values: &'p Values<'p>,
    uses: &'p Uses<'p>,
    slips: Slips<'p>,
    /// The engine that the config names.
    engine: Option<Engine>,
    has_format_strings: bool,
}

impl<'p> Assembler<'p> {
    fn prompt(&self, site: &Site<'p>) -> Prompt {
        let message = |&(role, string): &(_, Text<'p>)| {
            let body = Body::of(self.values, string);
            let mut template = self.template(string, &body, site.sent_from.is_some());
            self.slips.report(string, &body, site.sent_from, &mut template);
            self.add_holes(string, &body, &mut template);
            Message::new(role, body.text, template)
        };
        let messages: Vec<Message> = site.messages.iter().map(message).collect();
        let kind = if self.is_fragment(site, &messages) { Kind::Fragment } else { Kind::Task };
        Prompt { name: self.name(site), kind, inputs: self.inputs(site), messages, ..Prompt::default() }
    }

    /// `SYSTEM_PROMPT`, or `summarize.prompt` for one inside a function.
    fn name(&self, site: &Site) -> Option<String> {
        let Program { text, scopes, .. } = self.values.program;
        let function =
            self.values.scopes_around(site.scope).map(|scope| scopes[scope].name).find(|name| !name.is_empty());
        let mut parts: Vec<&str> = function.into_iter().chain([site.name]).map(|name| name.of(text)).collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        (!parts.is_empty()).then(|| parts.join("."))
    }

    fn is_fragment(&self, site: &Site<'p>, messages: &[Message]) -> bool {
        let is_joined = |(_, string): &(_, Text)| {
            self.uses.of(string.node).is_some_and(|used| used.is_piece)
                || string.binding.is_some_and(|binding| self.values.is_extended(binding))
        };
        let includes =
            |message: &Message| message.template.markers.iter().any(|marker| marker.kind == MarkerKind::Include);
        site.is_partial
            || site.messages.iter().any(is_joined)
            || messages.iter().any(includes)
            || messages.iter().map(|message| message.as_str().len()).sum::<usize>() < SHORTEST_WHOLE
            || messages.len() == 1 && names::names_piece(site.name.of(self.values.program.text))
    }

    /// The syntax that is left in the string once the language has filled its holes.
    fn template(&self, string: Text<'p>, body: &Body, is_sent: bool) -> Template {
        let used = self.uses.of(string.node);
        let engine = used.and_then(|used| used.engine).or(self.engine);
        let has_holes = body.holes().next().is_some();
        let has_plain_braces = |&(span, part): &(Span, &Node)| {
            matches!(part.shape, Shape::Literal(quoting) if !quoting.interpolates)
                && span.of(body.text.as_str()).contains('{')
        };
        if engine.is_none()
            && has_holes
            && !body.parts.iter().any(has_plain_braces)
            && !used.is_some_and(|used| used.is_filled)
        {
            return Template::interpolated([]);
        }
        let text = body.without_holes();
        let is_left_to_others = engine.is_none()
            && self.has_format_strings
            && !is_sent
            && !has_holes
            && string.binding.is_some()
            && !used.is_some_and(|used| used.is_filled);
        let likely = is_left_to_others.then(|| as_format_string(&text)).flatten();
        let mut template = likely.unwrap_or_else(|| Template::of(&text, engine));
        let holes: Vec<Span> = body.holes().map(|(span, _)| span).collect();
        let is_clear = |span: Span| {
            holes.get(holes.partition_point(|hole| hole.end <= span.start)).is_none_or(|hole| !hole.overlaps(span))
        };
        template.markers.retain(|marker| is_clear(marker.span));
        template.variables.retain(|variable| is_clear(variable.span));
        // A hole can bring the brace or the tag that seems to be missing.
        template.errors.retain(|error| is_clear(error.span) && (!has_holes || template.engine == Engine::FormatString));
        template
    }

    fn add_holes(&self, string: Text<'p>, body: &Body<'p>, template: &mut Template) {
        let (pieces, values): (Vec<_>, Vec<_>) = body.holes().partition(|(_, hole)| self.is_piece(hole, string.scope));
        let mut holes =
            Template::interpolated(values.into_iter().map(|(span, hole)| (span, self.path(hole).to_owned())));
        holes.variables.iter_mut().for_each(|variable| variable.local = true);
        template.variables.append(&mut holes.variables);
        template.variables.sort_by_key(|variable| variable.span);
        template.markers.append(&mut holes.markers);
        let include = |(span, _)| Marker { span, kind: MarkerKind::Include };
        template.markers.extend(pieces.into_iter().map(include));
        template.markers.sort_by_key(|marker| marker.span);
    }

    /// Whether a hole brings in more of the author's text, as against a value.
    fn is_piece(&self, hole: &'p Node, scope: usize) -> bool {
        let path = self.path(hole);
        let is_named_so =
            path.len() <= 80 && (names::hint(path) >= names::Hint::Weak && !names::has_word(path, &["user"]));
        is_named_so
            || self.values.choices(hole, scope).iter().any(|text| text.binding.is_none() || text.node.span.len() > 40)
    }

    /// `ticket.body` for `{ticket.body}` and for `{json.dumps(ticket.body)}`.
    fn path(&self, node: &'p Node) -> &'p str {
        let inner = match &node.shape {
            Shape::Hole { value, .. } => Some(&**value),
            Shape::Call(call) if matches!(self.values.name_of(call), "dumps" | "stringify" | "str" | "String") => {
                call.arguments.first()
            }
            Shape::Call(call) if matches!(self.values.name_of(call), "strip" | "trim" | "slice" | "substring") => {
                call.receiver.as_ref()
            }
            _ => None,
        };
        inner.map_or_else(|| node.span.of(self.values.program.text), |inner| self.path(inner))
    }

    fn inputs(&self, site: &Site) -> Inputs {
        let uses = || site.messages.iter().filter_map(|(_, string)| self.uses.of(string.node));
        let names = uses().flat_map(|used| used.formats.iter().chain(&used.declared).flatten());
        let input = |&span: &Span| Input {
            name: span.of(self.values.program.text).to_owned(),
            span: Some(span),
            scalar: false,
        };
        let mut declared: Vec<Input> = names.map(input).collect();
        declared.sort_by(|a, b| a.name.cmp(&b.name));
        declared.dedup_by(|a, b| a.name == b.name);
        Inputs {
            declared,
            complete: site.messages.len() == 1 && uses().any(|used| used.declared.is_some() && !used.is_piece),
        }
    }
}
