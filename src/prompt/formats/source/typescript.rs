//! TypeScript and JavaScript, through oxc's parser.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{self, Argument, AssignmentOperator, AssignmentTarget, BinaryOperator, Expression, PropertyKey};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};

use super::syntax::{Action, Builder, Call, Entries, Language, Node, Program, Quoting, Shape, Visitor};
use super::{refusal, retries};
use crate::prompt::formats::Source;
use crate::prompt::{Problem, PromptFile};
use crate::text::Span;

pub fn read(source: &Source) -> PromptFile {
    let dialect = SourceType::from_path(source.path).unwrap_or(SourceType::ts());
    super::read(source, || parse(source.text, dialect.with_jsx(dialect.is_jsx() || dialect.is_javascript())))
}

fn parse(text: &str, dialect: SourceType) -> Result<Program<'_>, Problem> {
    if let Some(at) = retries::first_excess(text) {
        return Err(refusal(at, "brackets, `<` and `=>` are nested too deeply to parse"));
    }
    let allocator = Allocator::default();
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, text, dialect).with_options(options).parse();
    let mut script = Script { builder: Builder::new(text, Language::JavaScript) };
    script.visit_program(&parsed.program);
    let error = parsed.diagnostics.iter().next().filter(|_| parsed.panicked).map(|error| {
        let at = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        (Span::new(at, at), error.message.to_string())
    });
    let comments = parsed.program.comments.iter().map(|comment| span(&comment.span)).collect();
    Ok(Program { comments, error, ..script.builder.program })
}

fn span(node: &impl GetSpan) -> Span {
    Span::new(node.span().start as usize, node.span().end as usize)
}

/// Without its quotes.
fn content(string: &ast::StringLiteral) -> Span {
    Span::new(span(string).start + 1, span(string).end - 1)
}

fn key(key: &PropertyKey) -> Span {
    match key {
        PropertyKey::StaticIdentifier(_) | PropertyKey::PrivateIdentifier(_) => span(key),
        PropertyKey::StringLiteral(string) => content(string),
        _ => Span::default(),
    }
}

struct Script<'a> {
    builder: Builder<'a>,
}

impl<'a> Visitor<'a> for Script<'a> {
    fn builder(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}

impl<'t> Visit<'t> for Script<'_> {
    fn enter_node(&mut self, kind: AstKind<'t>) {
        match kind {
            AstKind::BindingIdentifier(name) => self.builder.declare(span(name)),
            AstKind::IdentifierReference(name) => self.builder.read(span(name)),
            _ => {}
        }
    }

    fn visit_expression(&mut self, expression: &Expression<'t>) {
        let node = self.lower(expression);
        self.builder.keep(node);
    }

    fn visit_declaration(&mut self, declaration: &ast::Declaration<'t>) {
        match declaration {
            ast::Declaration::FunctionDeclaration(function) => {
                let name = function.id.as_ref().map(span).unwrap_or_default();
                self.builder.declare(name);
                self.function(name, |script| walk::walk_declaration(script, declaration));
            }
            _ => walk::walk_declaration(self, declaration),
        }
    }

    fn visit_method_definition(&mut self, method: &ast::MethodDefinition<'t>) {
        self.function(key(&method.key), |script| walk::walk_method_definition(script, method));
    }

    fn visit_variable_declarator(&mut self, variable: &ast::VariableDeclarator<'t>) {
        self.visit_binding_pattern(&variable.id);
        let name = variable.id.get_binding_identifier().map(span).unwrap_or_default();
        variable.init.iter().for_each(|value| self.state(Action::Assign, name, value));
    }

    fn visit_formal_parameter(&mut self, parameter: &ast::FormalParameter<'t>) {
        self.visit_binding_pattern(&parameter.pattern);
        let name = parameter.pattern.get_binding_identifier().map(span).unwrap_or_default();
        parameter.initializer.iter().for_each(|value| self.state(Action::Extend, name, value));
    }

    fn visit_property_definition(&mut self, property: &ast::PropertyDefinition<'t>) {
        property.value.iter().for_each(|value| self.state(Action::AssignMember, key(&property.key), value));
    }

    fn visit_return_statement(&mut self, statement: &ast::ReturnStatement<'t>) {
        statement.argument.iter().for_each(|value| self.state(Action::Return, Span::default(), value));
    }

    fn visit_export_default_declaration(&mut self, export: &ast::ExportDefaultDeclaration<'t>) {
        match (&export.declaration, export.declaration.as_expression()) {
            (_, Some(value)) => self.state(Action::Return, Span::default(), value),
            (ast::ExportDefaultDeclarationKind::FunctionDeclaration(function), _) => {
                let name = function.id.as_ref().map(span).unwrap_or_default();
                self.function(name, |script| walk::walk_export_default_declaration(script, export));
            }
            _ => walk::walk_export_default_declaration(self, export),
        }
    }
}

impl Script<'_> {
    fn state(&mut self, action: Action, name: Span, value: &Expression) {
        let value = self.lower_named(name, value);
        self.builder.state(action, name, value);
    }

    /// A function without a name goes by what it is bound to.
    fn lower_named(&mut self, name: Span, expression: &Expression) -> Node {
        let expression = expression.get_inner_expression();
        self.nested(span(expression), |script| match expression {
            Expression::ArrowFunctionExpression(arrow) => {
                script.function(name, |script| match arrow.body.as_expression() {
                    Some(value) => {
                        script.visit_formal_parameters(&arrow.params);
                        script.state(Action::Return, Span::default(), value);
                    }
                    None => walk::walk_arrow_function_expression(script, arrow),
                });
                Shape::Other(Vec::new())
            }
            Expression::FunctionExpression(_) => {
                script.function(name, |script| walk::walk_expression(script, expression));
                Shape::Other(Vec::new())
            }
            _ => script.shape(expression),
        })
    }

    fn lower(&mut self, expression: &Expression) -> Node {
        self.lower_named(Span::default(), expression)
    }

    fn lower_all<'n, 't: 'n>(&mut self, expressions: impl IntoIterator<Item = &'n Expression<'t>>) -> Vec<Node> {
        expressions.into_iter().map(|expression| self.lower(expression)).collect()
    }

    fn shape(&mut self, expression: &Expression) -> Shape {
        match expression {
            Expression::StringLiteral(string) => {
                let quoting = Quoting { is_raw: false, interpolates: false };
                Shape::Concat(vec![Node::new(content(string), Shape::Literal(quoting))])
            }
            Expression::TemplateLiteral(template) => self.template(template, false),
            Expression::TaggedTemplateExpression(tagged) => {
                let mut call = self.call(&tagged.tag, &[]);
                let is_raw = call.name.of(self.builder.program.text) == "raw";
                call.arguments.push(Node::new(span(&tagged.quasi), self.template(&tagged.quasi, is_raw)));
                Shape::Call(call)
            }
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                Shape::Concat(self.lower_all(operands(expression)))
            }
            Expression::Identifier(name) => {
                self.builder.read(span(&**name));
                Shape::Name
            }
            Expression::StaticMemberExpression(member) if matches!(member.object, Expression::ThisExpression(_)) => {
                Shape::Member(span(&member.property))
            }
            Expression::CallExpression(call) => Shape::Call(self.call(&call.callee, &call.arguments)),
            Expression::NewExpression(call) => Shape::Call(self.call(&call.callee, &call.arguments)),
            Expression::ArrayExpression(list) => {
                Shape::List(list.elements.iter().map(|item| self.item(item)).collect())
            }
            Expression::ObjectExpression(object) => Shape::Map(self.entries(object)),
            Expression::ConditionalExpression(choice) => {
                self.visit_expression(&choice.test);
                Shape::Choice(self.lower_all([&choice.consequent, &choice.alternate]))
            }
            Expression::LogicalExpression(choice) => Shape::Choice(self.lower_all([&choice.left, &choice.right])),
            Expression::AssignmentExpression(assignment) => self.assignment(assignment),
            _ => self.other(|script| walk::walk_expression(script, expression)),
        }
    }

    fn item(&mut self, item: &ast::ArrayExpressionElement) -> Node {
        match item.as_expression() {
            Some(expression) => self.lower(expression),
            None => Node::new(span(item), self.other(|script| script.visit_array_expression_element(item))),
        }
    }

    fn assignment(&mut self, assignment: &ast::AssignmentExpression) -> Shape {
        let (action, name) = match &assignment.left {
            AssignmentTarget::AssignmentTargetIdentifier(name) => (Action::Assign, span(&**name)),
            AssignmentTarget::StaticMemberExpression(member) => (Action::AssignMember, span(&member.property)),
            _ => (Action::Evaluate, Span::default()),
        };
        let action = if assignment.operator == AssignmentOperator::Addition { Action::Extend } else { action };
        self.state(action, name, &assignment.right);
        self.other(|script| script.visit_assignment_target(&assignment.left))
    }

    fn template(&mut self, template: &ast::TemplateLiteral, is_raw: bool) -> Shape {
        let quoting = Quoting { is_raw, interpolates: true };
        let mut parts = Vec::new();
        for (index, element) in template.quasis.iter().enumerate() {
            parts.push(Node::new(span(element), Shape::Literal(quoting)));
            if let (Some(value), Some(next)) = (template.expressions.get(index), template.quasis.get(index + 1)) {
                let hole = Shape::Hole { value: Box::new(self.lower(value)), is_data: false };
                parts.push(Node::new(Span::new(span(element).end, span(next).start), hole));
            }
        }
        Shape::Concat(parts)
    }

    fn call(&mut self, callee: &Expression, arguments: &[Argument]) -> Box<Call> {
        let (receiver, name) = match callee.get_inner_expression() {
            Expression::StaticMemberExpression(method) => (Some(self.lower(&method.object)), span(&method.property)),
            function @ Expression::Identifier(_) => (None, self.lower(function).span),
            function => (Some(self.lower(function)), span(function)),
        };
        let mut call = Call { receiver, name, arguments: Vec::new(), keywords: Entries::default() };
        for (index, argument) in arguments.iter().enumerate() {
            match argument {
                Argument::ObjectExpression(object) if index == 0 => call.keywords = self.entries(object),
                Argument::SpreadElement(spread) => call.arguments.push(self.lower(&spread.argument)),
                _ => call.arguments.extend(argument.as_expression().map(|expression| self.lower(expression))),
            }
        }
        Box::new(call)
    }

    fn entries(&mut self, object: &ast::ObjectExpression) -> Entries {
        let entry = |property: &ast::ObjectPropertyKind| match property {
            ast::ObjectPropertyKind::ObjectProperty(entry) => {
                (key(&entry.key), self.lower_named(key(&entry.key), &entry.value))
            }
            ast::ObjectPropertyKind::SpreadProperty(spread) => (Span::default(), self.lower(&spread.argument)),
        };
        Entries { items: object.properties.iter().map(entry).collect() }
    }
}

/// Without recursion, since a prompt can be a sum of hundreds of lines.
fn operands<'n, 't>(mut sum: &'n Expression<'t>) -> Vec<&'n Expression<'t>> {
    let mut operands = Vec::new();
    while let Expression::BinaryExpression(binary) = sum
        && binary.operator == BinaryOperator::Addition
    {
        operands.push(&binary.right);
        sum = &binary.left;
    }
    operands.push(sum);
    operands.reverse();
    operands
}
