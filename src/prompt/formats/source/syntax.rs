//! The little of a program that bears on its prompts, in one form for every language. Spans point into the file.

use rustc_hash::FxHashSet;

use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
}

pub struct Node {
    pub span: Span,
    pub shape: Shape,
}

pub enum Shape {
    /// What stands between a string's quotes and holes.
    Literal(Quoting),
    /// `{x}` in an f-string or `${x}` in a template literal, and whether it is data whose braces were not doubled.
    Hole {
        value: Box<Node>,
        is_data: bool,
    },
    /// Strings side by side, the parts of one, or the operands of `+`.
    Concat(Vec<Node>),
    Name,
    /// `self.x`, `this.x` or `Class.x`, with the span of `x`.
    Member(Span),
    Call(Box<Call>),
    List(Vec<Node>),
    Map(Entries),
    /// The branches of a conditional, or the operands of `or`.
    Choice(Vec<Node>),
    Other(Vec<Node>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quoting {
    pub is_raw: bool,
    pub interpolates: bool,
}

/// Also `new X(…)` and a tagged template.
pub struct Call {
    pub receiver: Option<Node>,
    pub name: Span,
    pub arguments: Vec<Node>,
    /// In JavaScript, the properties of an object that is the first argument.
    pub keywords: Entries,
}

#[derive(Default)]
pub struct Entries {
    /// The key is empty where it is computed, or where more entries are spread in.
    pub items: Vec<(Span, Node)>,
}

impl Entries {
    pub fn get(&self, text: &str, keys: &[&str]) -> Option<&Node> {
        self.items.iter().find(|(key, _)| keys.contains(&key.of(text))).map(|(_, value)| value)
    }

    pub fn is_open(&self) -> bool {
        self.items.iter().any(|(key, _)| key.is_empty())
    }
}

impl Node {
    pub fn new(span: Span, shape: Shape) -> Self {
        Self { span, shape }
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (first, nodes, entries): (_, &[Self], &[(Span, Self)]) = match &self.shape {
            Shape::Literal(_) | Shape::Name | Shape::Member(_) => (None, &[], &[]),
            Shape::Hole { value, .. } => (Some(&**value), &[], &[]),
            Shape::Concat(nodes) | Shape::List(nodes) | Shape::Choice(nodes) | Shape::Other(nodes) => {
                (None, nodes, &[])
            }
            Shape::Call(call) => (call.receiver.as_ref(), &call.arguments, &call.keywords.items),
            Shape::Map(entries) => (None, &[], &entries.items),
        };
        first.into_iter().chain(nodes).chain(entries.iter().map(|(_, value)| value))
    }

    /// The node and all within it, outermost first.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let known = pending.len();
            pending.extend(node.children());
            pending[known..].reverse();
            Some(node)
        })
    }

    /// The content of a plain string, as it is written.
    pub fn as_string<'a>(&self, text: &'a str) -> Option<&'a str> {
        match &self.shape {
            Shape::Literal(_) => Some(self.span.of(text)),
            Shape::Concat(parts) if parts.len() == 1 => parts[0].as_string(text),
            _ => None,
        }
    }
}

/// An expression, and what is done with its value.
pub struct Statement {
    pub scope: usize,
    pub action: Action,
    /// What the value is bound to; for `Return`, the function's name.
    pub name: Span,
    pub value: Node,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Assign,
    AssignMember,
    /// `+=`, or an assignment to an item.
    Extend,
    Return,
    Evaluate,
}

/// The module, or a function.
#[derive(Default)]
pub struct Scope<'a> {
    pub name: Span,
    pub parent: Option<usize>,
    pub declared: FxHashSet<&'a str>,
    /// The names that it, or a function in it, reads.
    pub read: FxHashSet<&'a str>,
}

pub const MODULE: usize = 0;
/// What is nested deeper is not searched for prompts.
const MAX_DEPTH: usize = 150;

pub struct Program<'a> {
    pub text: &'a str,
    pub language: Language,
    pub statements: Vec<Statement>,
    pub scopes: Vec<Scope<'a>>,
    pub comments: Vec<Span>,
    /// The first syntax error, and the parser's words for it.
    pub error: Option<(Span, String)>,
}

/// What a language's visitor builds a program with.
pub struct Builder<'a> {
    pub program: Program<'a>,
    scope: usize,
    depth: usize,
    /// The expressions found so far inside the one at hand. `None` between expressions.
    inner: Option<Vec<Node>>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        let scopes = vec![Scope::default()];
        let program = Program { text, language, statements: Vec::new(), scopes, comments: Vec::new(), error: None };
        Self { program, scope: MODULE, depth: 0, inner: None }
    }

    pub fn declare(&mut self, name: Span) {
        self.program.scopes[self.scope].declared.insert(name.of(self.program.text));
    }

    pub fn read(&mut self, name: Span) {
        self.program.scopes[self.scope].read.insert(name.of(self.program.text));
    }

    pub fn state(&mut self, action: Action, name: Span, value: Node) {
        let name = if action == Action::Return { self.program.scopes[self.scope].name } else { name };
        if !matches!(&value.shape, Shape::Other(inner) if inner.is_empty() && action == Action::Evaluate) {
            self.program.statements.push(Statement { scope: self.scope, action, name, value });
        }
    }

    /// Keeps an expression that the visitor came upon by itself.
    pub fn keep(&mut self, node: Node) {
        match &mut self.inner {
            _ if matches!(node.shape, Shape::Name | Shape::Member(_) | Shape::Literal(_)) => {}
            Some(inner) => inner.push(node),
            None => self.state(Action::Evaluate, Span::default(), node),
        }
    }
}

/// The steps that every language's visitor takes around its own walk.
pub trait Visitor<'a>: Sized {
    fn builder(&mut self) -> &mut Builder<'a>;

    fn nested(&mut self, span: Span, shape: impl FnOnce(&mut Self) -> Shape) -> Node {
        self.builder().depth += 1;
        let shape = if self.builder().depth > MAX_DEPTH { Shape::Other(Vec::new()) } else { shape(self) };
        self.builder().depth -= 1;
        Node::new(span, shape)
    }

    /// An expression of no interest itself, with those that `walk` finds in it.
    fn other(&mut self, walk: impl FnOnce(&mut Self)) -> Shape {
        let outer = self.builder().inner.replace(Vec::new());
        walk(self);
        Shape::Other(std::mem::replace(&mut self.builder().inner, outer).unwrap_or_default())
    }

    fn function(&mut self, name: Span, walk: impl FnOnce(&mut Self)) {
        let builder = self.builder();
        let (parent, scope, outer) = (builder.scope, builder.program.scopes.len(), builder.inner.take());
        builder.program.scopes.push(Scope { name, parent: Some(parent), ..Scope::default() });
        builder.scope = scope;
        self.nested(name, |visitor| {
            walk(visitor);
            Shape::Name
        });
        let builder = self.builder();
        (builder.scope, builder.inner) = (parent, outer);
        if let Ok([parent, scope]) = builder.program.scopes.get_disjoint_mut([parent, scope]) {
            parent.read.extend(scope.read.difference(&scope.declared));
        }
    }
}
