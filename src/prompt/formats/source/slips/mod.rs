//! Mistakes in how a string is written, which only the program around it shows.

mod literals;
mod unexpanded;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::literal::Body;
use super::syntax::{Language, MODULE, Node, Shape};
use super::uses::{Use, Uses};
use super::values::{Text, Values};
use crate::prompt::Problem;
use crate::prompt::template::{Engine, Style, Template, Variable, doubled_objects, placeholders, stands_apart};
use crate::text::Span;

pub struct Slips<'p> {
    values: &'p Values<'p>,
    uses: &'p Uses<'p>,
    /// Every name that the program binds anywhere. `None` after `import *`.
    bound: Option<FxHashSet<&'p str>>,
    has_one_doubled_field: OnceCell<bool>,
}

impl<'p> Slips<'p> {
    pub fn new(values: &'p Values<'p>, uses: &'p Uses<'p>) -> Self {
        let bound: FxHashSet<&str> =
            values.program.scopes.iter().flat_map(|scope| scope.declared.iter().copied()).collect();
        let is_known =
            values.program.language == Language::Python && !bound.contains("*") && values.program.error.is_none();
        Self { values, uses, bound: is_known.then_some(bound), has_one_doubled_field: OnceCell::new() }
    }

    pub fn report(&self, string: Text<'p>, body: &Body<'p>, sent_from: Option<usize>, template: &mut Template) {
        for (span, hole) in body.holes() {
            template.errors.extend(self.bad_hole(span, hole));
        }
        match self.uses.of(string.node) {
            Some(used) if used.is_filled => self.unfilled_fields(used, template),
            used => {
                self.unexpanded(string, body, sent_from, template);
                // What a piece is joined to may be formatted elsewhere.
                let is_whole = string.scope != MODULE && used.is_none_or(|used| !used.is_piece);
                let is_final = sent_from.is_some() || is_whole && self.values.program.language == Language::Python;
                template.doubts.extend(is_final.then(|| self.doubled_for_nothing(body)).flatten());
            }
        }
        if template.engine == Engine::FormatString {
            template.doubts.extend(doubled_twice(body.text.as_str()));
            if template.guessed {
                template.doubts.extend(self.doubled_field(body.text.as_str()));
            }
        }
        template.doubts.extend(literals::find(body, self.values.program.text));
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

    /// A field that some call of `.format` has no value for.
    fn unfilled_fields(&self, used: &Use, template: &mut Template) {
        let source = self.values.program.text;
        let calls: Vec<FxHashSet<&str>> =
            used.formats.iter().map(|keys| keys.iter().map(|key| key.of(source)).collect()).collect();
        let mut seen = FxHashSet::default();
        let is_unfilled = |field: &&Variable| match field.local {
            true => used.has_only_keywords(),
            false => calls.iter().any(|keys| !keys.contains(field.root())),
        };
        let problem = |field: &Variable| {
            let error = if field.local { "IndexError" } else { "KeyError" };
            let help = "Pass it to `.format()`, or double the braces if it is meant as text.";
            Problem::new(field.span, format!("`.format()` is given no value for `%s`, so it raises {error}"), help)
        };
        let fields = template.variables.iter().filter(|field| seen.insert(field.root()));
        template.errors.extend(fields.filter(is_unfilled).map(problem));
    }

    /// A `{{name}}` where an input stands. Slots for the model and fields for a second round come in numbers.
    fn doubled_field(&self, text: &str) -> Option<Problem> {
        let field = placeholders(text).into_iter().find(|it| it.style == Style::Double)?;
        let is_only_one = || {
            let source = self.values.program.text;
            let doubled = placeholders(source).into_iter().filter(|it| it.style == Style::Double);
            doubled.count() == 1 && !source.contains("{{{{")
        };
        let is_input = stands_apart(field.span, text)
            && !text[..field.span.start].ends_with('"')
            && !text[field.span.end..].starts_with('"');
        let message = "`%s` has doubled braces, so formatting leaves the name and not the value";
        (is_input && *self.has_one_doubled_field.get_or_init(is_only_one))
            .then(|| Problem::new(field.span, message, "Use single braces."))
    }

    /// JSON whose braces are escaped for a formatting that never happens.
    fn doubled_for_nothing(&self, body: &Body) -> Option<Problem> {
        let text = body.text.as_str();
        let at = doubled_objects(text).next().filter(|_| !self.values.program.text.contains("Template"))?;
        let is_template = placeholders(&body.without_holes()).iter().any(|it| it.style == Style::Single);
        let message = "nothing formats this string, so the model is shown JSON with doubled braces";
        (!is_template).then(|| Problem::new(Span::new(at, at + 2), message, "Use single braces."))
    }
}

/// JSON that is escaped for two rounds of formatting, in a string that leaves no field for the second.
fn doubled_twice(text: &str) -> Option<Problem> {
    let at = doubled_objects(text).find(|&at| text[..at].ends_with("{{"))?;
    let has_second_round = placeholders(text).iter().any(|it| it.style == Style::Double);
    let message = "these braces are doubled twice, so after formatting the model is shown JSON with doubled braces";
    (!has_second_round).then(|| Problem::new(Span::new(at - 2, at + 2), message, "Write `{{` and `}}`."))
}
