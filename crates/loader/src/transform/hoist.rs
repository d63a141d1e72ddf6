//! Moves `jest.mock` and its kin to the top of their block, as babel-jest 29 does, so that they run before imports.
//! The constants that a factory uses move with it, if making them has no effects.

use oxc::{allocator::Vec as ArenaVec, ast::ast::*, ast_visit::Visit, span::GetSpan};

use crate::text::{Map, Writer};

/// The modules that give the mocking API, and so load before the mocks.
pub(super) const API_MODULES: &[&str] = &["@jest/globals", "vitest"];

#[derive(Default)]
pub(super) struct Mocks {
    /// Where the statements hoisted at the top level end, in the new text.
    pub(super) end: u32,
    /// The specifiers that are mocked with a factory at the top level.
    pub(super) replaced: Vec<String>,
}

pub(super) fn is_hoisted_call(call: &CallExpression<'_>) -> bool {
    let Expression::StaticMemberExpression(callee) = &call.callee else { return false };
    let method = callee.property.name.as_str();
    matches!(method, "mock" | "unmock" | "deepUnmock" | "enableAutomock" | "disableAutomock" | "hoisted")
        && match &callee.object {
            Expression::Identifier(object) => object.name == "jest" || object.name == "vi",
            Expression::CallExpression(earlier) => is_hoisted_call(earlier),
            _ => false,
        }
}

fn hoisted_call<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s CallExpression<'a>> {
    let mut expression = match statement {
        Statement::ExpressionStatement(it) => &it.expression,
        Statement::VariableDeclaration(it) if it.declarations.len() == 1 => it.declarations[0].init.as_ref()?,
        _ => return None,
    };
    if let Expression::AwaitExpression(awaited) = expression {
        expression = &awaited.argument;
    }
    let Expression::CallExpression(call) = expression else { return None };
    let may_be_assigned = call.callee_name() == Some("hoisted");
    (is_hoisted_call(call) && (may_be_assigned || !statement.is_declaration())).then_some(call)
}

pub(super) fn hoist(program: &Program<'_>, mocks: &mut Mocks) -> (String, Map) {
    for call in program.body.iter().filter_map(hoisted_call) {
        if let [Argument::StringLiteral(specifier), _, ..] = &call.arguments[..] {
            mocks.replaced.push(specifier.value.to_string());
        }
    }
    let mut hoister = Hoister { writer: Writer::new(program.source_text) };
    mocks.end = hoister.block(&program.body);
    hoister.writer.copy_to(program.source_text.len() as u32);
    hoister.writer.finish()
}

struct Hoister<'a> {
    writer: Writer<'a>,
}

impl<'a> Hoister<'a> {
    /// Writes the statements in their new order, and tells where the hoisted ones end.
    fn block(&mut self, statements: &[Statement<'a>]) -> u32 {
        let mut used = Names(Vec::new());
        statements.iter().filter_map(hoisted_call).for_each(|call| used.visit_call_expression(call));
        let constants = statements.iter().filter(|statement| is_used_constant(statement, &used.0));
        let hoisted: Vec<_> = constants.chain(statements.iter().filter(|it| hoisted_call(it).is_some())).collect();
        let Some(start) = statements.first().map(|first| first.span().start) else { return 0 };
        self.writer.copy_to(start);
        for statement in &hoisted {
            self.writer.cursor = statement.span().start;
            self.visit_statement(statement);
            self.writer.copy_to(statement.span().end);
            self.writer.write(statement.span().end, ";");
        }
        let end = self.writer.written();
        self.writer.cursor = start;
        for statement in statements {
            if hoisted.iter().any(|moved| moved.span() == statement.span()) {
                self.writer.replace(statement.span(), ";");
            } else {
                self.visit_statement(statement);
            }
        }
        end
    }
}

impl<'a> Visit<'a> for Hoister<'a> {
    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        self.block(it);
    }
}

struct Names<'a>(Vec<&'a str>);

impl<'a> Visit<'a> for Names<'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.0.push(it.name.as_str());
    }
}

/// A name that starts with `mock` stays where it is: its author vouches that the factory reads it late.
fn is_used_constant(statement: &Statement<'_>, used: &[&str]) -> bool {
    let Statement::VariableDeclaration(declaration) = statement else { return false };
    let mut names = declaration.declarations.iter().filter_map(|it| it.id.get_identifier_name());
    names.any(|name| used.contains(&name.as_str()) && !name.to_lowercase().starts_with("mock"))
        && declaration.declarations.iter().all(|it| it.init.as_ref().is_some_and(is_constant))
}

fn is_constant(expression: &Expression<'_>) -> bool {
    match expression.without_parentheses() {
        Expression::ArrayExpression(it) => it.elements.iter().all(|it| it.as_expression().is_some_and(is_constant)),
        Expression::ObjectExpression(it) => {
            it.properties.iter().all(|it| it.as_property().is_some_and(|it| !it.computed && is_constant(&it.value)))
        }
        Expression::TemplateLiteral(it) => it.expressions.iter().all(is_constant),
        Expression::UnaryExpression(it) => is_constant(&it.argument),
        Expression::BinaryExpression(it) => is_constant(&it.left) && is_constant(&it.right),
        Expression::ClassExpression(it) => it.heritage.is_none(),
        other => other.is_literal() || other.is_function() || other.is_undefined(),
    }
}
