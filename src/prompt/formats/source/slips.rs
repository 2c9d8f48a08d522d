//! Mistakes in how a string is written, which only the program around it shows.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::literal::Body;
use super::syntax::{Language, MODULE, Node, Shape};
use super::uses::{Use, Uses};
use super::values::{Text, Values};
use crate::prompt::Problem;
use crate::prompt::template::{Code, Placeholder, Style, Template, doubled_objects, placeholders};
use crate::text::Span;

pub struct Slips<'p> {
    pub values: &'p Values<'p>,
    pub uses: &'p Uses<'p>,
    /// Every name that the program binds anywhere. `None` after `import *`.
    pub bound: Option<FxHashSet<&'p str>>,
}

impl<'p> Slips<'p> {
    pub fn new(values: &'p Values<'p>, uses: &'p Uses<'p>) -> Self {
        let bound: FxHashSet<&str> =
            values.program.scopes.iter().flat_map(|scope| scope.declared.iter().copied()).collect();
        let is_known =
            values.program.language == Language::Python && !bound.contains("*") && values.program.error.is_none();
        Self { values, uses, bound: is_known.then_some(bound) }
    }

    pub fn report(&self, string: Text<'p>, body: &Body<'p>, sent_from: Option<usize>, template: &mut Template) {
        for (span, hole) in body.holes() {
            template.errors.extend(self.bad_hole(span, hole));
        }
        match self.uses.of(string.node) {
            Some(used) if used.is_filled => self.unfilled_fields(used, template),
            _ => {
                self.unexpanded_names(string, body, sent_from, template);
                template.doubts.extend(sent_from.and_then(|_| self.doubled_for_nothing(body)));
            }
        }
        template.doubts.extend(brace_after_hole(body));
        template.doubts.extend(swallowed_backslash(body, self.values.program.text));
        template.errors.sort_by_key(|problem| problem.span);
    }

    fn bad_hole(&self, span: Span, hole: &Node) -> Option<Problem> {
        let Shape::Hole { value, is_data } = &hole.shape else { return None };
        let name = value.span.of(self.values.program.text);
        let is_unbound = |bound: &FxHashSet<&str>| !bound.contains(name) && !name.starts_with("__");
        let message = if *is_data {
            "`%s` is read as a value of the f-string and its format, not as text"
        } else if matches!(value.shape, Shape::Name) && self.bound.as_ref().is_some_and(is_unbound) {
            "`%s` is read as a value of the f-string, and the program has no such name"
        } else {
            return None;
        };
        Some(Problem::new(span, message, "Double each brace that is meant as text: `{{` and `}}`."))
    }

    /// A field that some call of `.format` has no keyword for.
    fn unfilled_fields(&self, used: &Use, template: &mut Template) {
        let source = self.values.program.text;
        let calls: Vec<FxHashSet<&str>> =
            used.formats.iter().map(|keys| keys.iter().map(|key| key.of(source)).collect()).collect();
        let mut seen = FxHashSet::default();
        let fields = template.variables.iter().filter(|field| !field.local && seen.insert(field.root()));
        template.errors.extend(fields.filter(|field| calls.iter().any(|keys| !keys.contains(field.root()))).map(
            |field| {
                let help = "Pass it to `.format()`, or double the braces if it is meant as text.";
                Problem::new(field.span, "`.format()` is given no value for `%s`, so it raises KeyError", help)
            },
        ));
    }

    /// A variable of the program, written in a way that this kind of string does not expand.
    fn unexpanded_names(&self, string: Text<'p>, body: &Body<'p>, sent_from: Option<usize>, template: &mut Template) {
        let (text, scopes) = (body.without_holes(), &self.values.program.scopes);
        let scope = sent_from.filter(|_| string.scope == MODULE).unwrap_or(string.scope);
        let has_holes = body.holes().any(|(_, part)| matches!(part.shape, Shape::Hole { .. }));
        let (mut seen, code) = (FxHashSet::default(), LazyCell::new(|| Code::find(&text)));
        for placeholder in placeholders(&text) {
            let name = placeholder.name.of(&text).split('.').next().unwrap_or_default();
            let Some(home) = self.values.scopes_around(scope).find(|&at| scopes[at].declared.contains(name)) else {
                continue;
            };
            let Some((_, part)) = placeholder.name.find_in(&body.parts, |part| part.0) else {
                continue;
            };
            let Shape::Literal(quoting) = part.shape else { continue };
            let may_fill_later = self.uses.has_key(scope, name) || scopes[scope].read.contains("locals");
            let is_unused = home != MODULE && !scopes[home].read.contains(name) && name != "self";
            let is_sure = match quoting.interpolates {
                // Braces that the author escaped or left bare are a slip only if the value is lost by it.
                true => is_unused,
                false => is_unused || sent_from.is_some() || has_holes,
            };
            let is_escaped_in_prose = || placeholder.style == Style::Dollar && !code.holds(placeholder.span);
            let is_constant = name.contains('_') && !name.contains(char::is_lowercase);
            let is_filled_nearby = || {
                let is_same = |hole: &Node| matches!(&hole.shape, Shape::Hole { value, .. } if value.span.of(self.values.program.text) == name);
                self.values.program.language == Language::JavaScript
                    && body.holes().any(|(_, hole)| is_same(hole))
                    && !code.holds(placeholder.span)
                    && text[..placeholder.span.start].ends_with(' ')
            };
            // `/users/{id}` is how documentation writes an endpoint.
            if placeholder.style == Style::Single && text[..placeholder.span.start].ends_with('/') && !is_unused {
                continue;
            }
            let line = text
                [text.floor_char_boundary(placeholder.span.start.saturating_sub(200))..placeholder.span.start]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            // A sample of code has f-strings of its own.
            if line.contains("(f'") || line.contains("(f\"") {
                continue;
            }
            let is_likely = string.scope != MODULE
                && (home != MODULE && (!quoting.interpolates || is_escaped_in_prose() || is_filled_nearby())
                    || is_constant && placeholder.style == Style::Dollar)
                || is_constant && !quoting.interpolates && placeholder.style == Style::Single;
            let Some((message, help)) = self.explain(placeholder, quoting.interpolates) else { continue };
            if (is_sure || is_likely) && !may_fill_later && seen.insert(name) {
                if is_sure { &mut template.errors } else { &mut template.doubts }.push(Problem::new(
                    placeholder.span,
                    message,
                    help,
                ));
            }
        }
    }

    /// JSON whose braces are escaped for a formatting that never happens.
    fn doubled_for_nothing(&self, body: &Body) -> Option<Problem> {
        let text = body.text.as_str();
        let at = doubled_objects(text).next().filter(|_| !self.values.program.text.contains("Template"))?;
        let is_template = placeholders(&body.without_holes()).iter().any(|it| it.style == Style::Single);
        let message = "nothing formats this string, so the model is shown JSON with doubled braces";
        (!is_template).then(|| Problem::new(Span::new(at, at + 2), message, "Use single braces."))
    }

    fn explain(&self, placeholder: Placeholder, interpolates: bool) -> Option<(&'static str, &'static str)> {
        Some(match (self.values.program.language, interpolates, placeholder.style) {
            (Language::Python, false, Style::Single | Style::Dollar) => (
                "`%s` is sent as it is written, since the string has no `f` prefix",
                "Put `f` before the string's quotes.",
            ),
            (Language::Python, true, Style::Single) => {
                ("`%s` has doubled braces, so the f-string sends the name and not the value", "Use single braces.")
            }
            (Language::JavaScript, false, Style::Dollar) => {
                ("`%s` is sent as it is written, since the string is in quotes", "Put the string in backticks.")
            }
            (Language::JavaScript, true, Style::Dollar) => {
                ("`%s` is escaped, so it is sent as it is written", "Remove the backslash.")
            }
            (Language::JavaScript, true, Style::Single | Style::Double) => {
                ("`%s` is sent as it is written, since it is no `${…}`", "Write it as `${name}`.")
            }
            _ => return None,
        })
    }
}

/// `${name}}`, in a string that opens no brace of its own.
fn brace_after_hole(body: &Body) -> Option<Problem> {
    let text = body.text.as_str();
    let is_stray =
        |(span, part): &(Span, &Node)| matches!(part.shape, Shape::Hole { .. }) && text[span.end..].starts_with('}');
    let (span, _) = body.holes().find(is_stray).filter(|_| !body.without_holes().contains('{'))?;
    Some(Problem::new(
        Span::new(span.start, span.end + 1),
        "`%s` sends a stray brace after the value",
        "Remove the last brace.",
    ))
}

/// LaTeX such as `\boxed` or `\frac`, whose first letter the language takes for a control character.
fn swallowed_backslash(body: &Body, source: &str) -> Option<Problem> {
    let text = body.text.as_str();
    let word_after = |at: usize| text[at + 1..].bytes().take_while(u8::is_ascii_lowercase).count();
    let is_slip = |&(at, control): &(usize, &str)| {
        let is_command =
            control != "\t" || ["imes", "ext{", "heta"].iter().any(|rest| text[at + 1..].starts_with(rest));
        is_command && word_after(at) >= 2 && body.text.locate(Span::new(at, at + 1)).of(source).starts_with('\\')
    };
    let (at, _) = text.match_indices(['\x07', '\x08', '\t', '\x0b', '\x0c']).find(is_slip)?;
    let message = "The backslash here starts an escape, so the model gets a control character and half a word";
    Some(Problem::new(Span::new(at, at + 1 + word_after(at)), message, "Double the backslash, or use a raw string."))
}
