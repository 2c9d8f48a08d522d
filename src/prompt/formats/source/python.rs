//! Python, through ruff's parser.

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor as _};
use ruff_python_ast::{self as ast, Expr, FStringPart, InterpolatedStringElement, Operator, PySourceType, Stmt};
use ruff_text_size::Ranged;

use super::syntax::{Action, Builder, Call, Entries, Language, Node, Program, Quoting, Shape, Visitor};
use crate::prompt::PromptFile;
use crate::prompt::formats::Source;
use crate::text::Span;

pub fn read(source: &Source) -> PromptFile {
    super::read(source, || Ok(parse(source.text)))
}

fn parse(text: &str) -> Program<'_> {
    let parsed = ruff_python_parser::parse_unchecked_source(text, PySourceType::Python);
    let mut python = Python(Builder::new(text, Language::Python));
    python.visit_body(parsed.suite());
    Program {
        comments: parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment).map(span).collect(),
        error: parsed.errors().first().map(|error| (span(&error.location), error.error.to_string())),
        ..python.0.program
    }
}

fn span(node: &impl Ranged) -> Span {
    Span::new(node.start().to_usize(), node.end().to_usize())
}

struct Python<'a>(Builder<'a>);

impl<'a> Visitor<'a> for Python<'a> {
    fn builder(&mut self) -> &mut Builder<'a> {
        &mut self.0
    }
}

impl<'t> visitor::Visitor<'t> for Python<'_> {
    fn visit_stmt(&mut self, statement: &'t Stmt) {
        match statement {
            Stmt::Assign(ast::StmtAssign { targets, value, .. }) if let [target, others @ ..] = &targets[..] => {
                others.iter().for_each(|other| self.visit_expr(other));
                self.assign(target, value, Action::Assign);
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                self.assign(target, value, Action::Assign);
            }
            Stmt::AugAssign(assign) => self.assign(&assign.target, &assign.value, Action::Extend),
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                self.state(Action::Return, Span::default(), value)
            }
            // A docstring.
            Stmt::Expr(statement) if statement.value.is_string_literal_expr() => {}
            Stmt::FunctionDef(function) => {
                self.0.declare(span(&function.name));
                self.function(span(&function.name), |python| visitor::walk_stmt(python, statement));
            }
            Stmt::ClassDef(class) => {
                self.0.declare(span(&class.name));
                visitor::walk_stmt(self, statement);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'t Expr) {
        let node = self.lower(expression);
        self.0.keep(node);
    }

    fn visit_parameters(&mut self, parameters: &'t ast::Parameters) {
        for parameter in parameters {
            self.0.declare(span(parameter.name()));
            if let Some(default) = parameter.default() {
                self.state(Action::Extend, span(parameter.name()), default);
            }
        }
    }

    fn visit_alias(&mut self, alias: &'t ast::Alias) {
        self.0.declare(span(alias.asname.as_ref().unwrap_or(&alias.name)));
    }

    fn visit_except_handler(&mut self, handler: &'t ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.0.declare(span(name)));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'t ast::Pattern) {
        let name = match pattern {
            ast::Pattern::MatchAs(pattern) => &pattern.name,
            ast::Pattern::MatchStar(pattern) => &pattern.name,
            ast::Pattern::MatchMapping(pattern) => &pattern.rest,
            _ => &None,
        };
        name.iter().for_each(|name| self.0.declare(span(name)));
        visitor::walk_pattern(self, pattern);
    }
}

impl Python<'_> {
    fn state(&mut self, action: Action, name: Span, value: &Expr) {
        let value = self.lower(value);
        self.0.state(action, name, value);
    }

    fn assign(&mut self, target: &Expr, value: &Expr, action: Action) {
        self.visit_expr(target);
        match target {
            Expr::Name(name) => self.state(action, span(name), value),
            Expr::Attribute(member) if action == Action::Assign => {
                self.state(Action::AssignMember, span(&member.attr), value)
            }
            Expr::Attribute(member) => self.state(action, span(&member.attr), value),
            // `PROMPTS["summary"] = …` says as much as `PROMPTS = {"summary": …}`.
            Expr::Subscript(item) => {
                let (entry, whole) = ((key(&item.slice), self.lower(value)), span(target).cover(span(value)));
                let name = if item.value.is_name_expr() { span(&*item.value) } else { Span::default() };
                self.0.state(Action::Extend, name, Node::new(whole, Shape::Map(Entries { items: vec![entry] })));
            }
            _ => self.state(Action::Evaluate, Span::default(), value),
        }
    }

    fn lower(&mut self, expression: &Expr) -> Node {
        match expression {
            Expr::Await(inner) if !inner.value.is_await_expr() => self.lower(&inner.value),
            _ => self.nested(span(expression), |python| python.shape(expression)),
        }
    }

    fn lower_all<'t>(&mut self, expressions: impl IntoIterator<Item = &'t Expr>) -> Vec<Node> {
        expressions.into_iter().map(|expression| self.lower(expression)).collect()
    }

    fn shape(&mut self, expression: &Expr) -> Shape {
        match expression {
            Expr::StringLiteral(string) => Shape::Concat(string.value.iter().map(literal).collect()),
            Expr::FString(string) => Shape::Concat(string.value.iter().flat_map(|part| self.parts(part)).collect()),
            Expr::BinOp(sum) if sum.op == Operator::Add => Shape::Concat(self.lower_all(operands(expression))),
            Expr::BinOp(operation) if operation.op == Operator::Mod => {
                let (receiver, arguments) = (Some(self.lower(&operation.left)), vec![self.lower(&operation.right)]);
                // The call of a method without a name.
                Shape::Call(Box::new(Call { receiver, name: Span::default(), arguments, keywords: Entries::default() }))
            }
            Expr::Name(name) => {
                if name.ctx.is_store() {
                    self.0.declare(span(name))
                } else {
                    self.0.read(span(name))
                }
                Shape::Name
            }
            Expr::Attribute(member) if member.value.as_name_expr().is_some_and(|owner| is_own(&owner.id)) => {
                Shape::Member(span(&member.attr))
            }
            Expr::Call(call) => Shape::Call(Box::new(self.call(call))),
            Expr::List(list) => Shape::List(self.lower_all(list)),
            Expr::Tuple(tuple) => Shape::List(self.lower_all(tuple)),
            Expr::Dict(map) => {
                let entry =
                    |item: &ast::DictItem| (item.key.as_ref().map(key).unwrap_or_default(), self.lower(&item.value));
                Shape::Map(Entries { items: map.iter().map(entry).collect() })
            }
            Expr::If(choice) => {
                self.visit_expr(&choice.test);
                Shape::Choice(self.lower_all([&*choice.body, &*choice.orelse]))
            }
            Expr::BoolOp(choice) => Shape::Choice(self.lower_all(&choice.values)),
            _ => self.other(|python| visitor::walk_expr(python, expression)),
        }
    }

    fn call(&mut self, call: &ast::ExprCall) -> Call {
        let (receiver, name) = match &*call.func {
            Expr::Attribute(method) => (Some(self.lower(&method.value)), span(&method.attr)),
            function @ Expr::Name(_) => (None, self.lower(function).span),
            function => (Some(self.lower(function)), span(function)),
        };
        let entry =
            |keyword: &ast::Keyword| (keyword.arg.as_ref().map(span).unwrap_or_default(), self.lower(&keyword.value));
        let keywords = Entries { items: call.arguments.keywords.iter().map(entry).collect() };
        Call { receiver, name, arguments: self.lower_all(&call.arguments.args), keywords }
    }

    fn parts(&mut self, part: &FStringPart) -> Vec<Node> {
        let string = match part {
            FStringPart::Literal(plain) => return vec![literal(plain)],
            FStringPart::FString(string) => string,
        };
        let quoting = Quoting { is_raw: string.flags.prefix().is_raw(), interpolates: true };
        let element = |element: &InterpolatedStringElement| match element {
            InterpolatedStringElement::Literal(plain) => Node::new(span(plain), Shape::Literal(quoting)),
            InterpolatedStringElement::Interpolation(hole) => {
                let spec = hole.format_spec.as_deref().map_or("", |spec| span(spec).of(self.0.program.text));
                let is_data = is_data(&hole.expression, spec);
                Node::new(span(hole), Shape::Hole { value: Box::new(self.lower(&hole.expression)), is_data })
            }
        };
        string.elements.iter().map(element).collect()
    }
}

fn literal(string: &ast::StringLiteral) -> Node {
    let quoting = Quoting { is_raw: string.flags.prefix().is_raw(), interpolates: false };
    Node::new(span(&string.content_range()), Shape::Literal(quoting))
}

fn key(expression: &Expr) -> Span {
    let string = expression.as_string_literal_expr().and_then(|string| string.as_single_part_string());
    string.map(|string| span(&string.content_range())).unwrap_or_default()
}

/// Without recursion, since a prompt can be a sum of hundreds of lines.
fn operands(mut sum: &Expr) -> Vec<&Expr> {
    let mut operands = Vec::new();
    while let Expr::BinOp(ast::ExprBinOp { left, op: Operator::Add, right, .. }) = sum {
        operands.push(&**right);
        sum = left;
    }
    operands.push(sum);
    operands.reverse();
    operands
}

fn is_own(owner: &str) -> bool {
    matches!(owner, "self" | "cls") || owner.starts_with(char::is_uppercase)
}

/// Whether a hole is JSON, such as `{"score": 1}`, which Python takes for a value and its format.
fn is_data(value: &Expr, spec: &str) -> bool {
    let is_alignment = spec.bytes().take(2).any(|byte| matches!(byte, b'<' | b'>' | b'^')) && !spec.starts_with(" <")
        || spec.strip_prefix(" <").is_some_and(|width| width.starts_with(|c: char| c.is_ascii_digit() || c == '{'));
    match value {
        Expr::StringLiteral(_) => spec.starts_with([' ', '"', '\'', '[']) && !is_alignment,
        Expr::Name(_) => spec.strip_prefix(' ').is_some_and(|rest| {
            rest.starts_with(['"', '\'', '[']) || rest.bytes().take(3).filter(u8::is_ascii_alphabetic).count() == 3
        }),
        _ => false,
    }
}
