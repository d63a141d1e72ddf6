//! Builds a [`Plan`] from parsed render code.

use oxc::ast::ast::{
    self, BindingPattern, CallExpression, Expression, ObjectExpression, ObjectPropertyKind, PropertyKind, Statement,
    UnaryOperator,
};
use oxc::semantic::SymbolId;
use oxc::span::GetSpan;
use rustc_hash::FxHashSet;

use super::scope::{Binding, Scope};
use super::{BinaryOp, Expr, Function, Helper, Param, Plan, Script};

pub(super) fn plan(root: &Expression<'_>, scope: &Scope<'_>) -> Option<Plan> {
    let mut planner =
        Planner { scope, locals: Vec::new(), depth: 0, functions: Vec::new(), scripts: Vec::new(), sound: true };
    let root = planner.expression(root, Place::Value);
    planner.sound.then_some(Plan { root, functions: planner.functions, scripts: planner.scripts })
}

/// Where an expression stands. Only the compiler's own functions are planned, since they alone never see `this`,
/// `new` or `arguments`.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Value,
    /// A function here renders; what it returns are nodes.
    Renderer,
    /// Within the list that `_u` takes.
    Slots,
    /// A function here returns entries of that list.
    SlotsRenderer,
}

struct Planner<'a> {
    scope: &'a Scope<'a>,
    locals: Vec<SymbolId>,
    depth: usize,
    functions: Vec<Function>,
    scripts: Vec<Script>,
    /// Scripts get copies of the locals, which is wrong once one is assigned to.
    sound: bool,
}

impl Planner<'_> {
    fn expression(&mut self, it: &Expression<'_>, place: Place) -> Expr {
        self.planned(it, place).unwrap_or_else(|| {
            let index = self.script(it);
            if it.is_function() { Expr::Handler(index) } else { Expr::Script(index) }
        })
    }

    fn value(&mut self, it: &Expression<'_>) -> Expr {
        self.expression(it, Place::Value)
    }

    fn script(&mut self, it: &Expression<'_>) -> usize {
        let span = it.span();
        let mut locals: Vec<_> = self.scope.uses(span).filter_map(|symbol| self.local(symbol)).collect();
        locals.sort_unstable();
        locals.dedup();
        let symbols: Vec<_> = locals.iter().map(|&index| self.locals[index]).collect();
        let source = self.scope.function(span, &symbols);
        self.scripts.push(Script { source, locals, top_level: self.depth == 0 });
        self.scripts.len() - 1
    }

    fn local(&self, symbol: SymbolId) -> Option<usize> {
        self.locals.iter().rposition(|&local| local == symbol)
    }

    fn planned(&mut self, it: &Expression<'_>, place: Place) -> Option<Expr> {
        Some(match it {
            Expression::NullLiteral(_) => Expr::Null,
            Expression::BooleanLiteral(it) => Expr::Bool(it.value),
            Expression::NumericLiteral(it) => Expr::Number(it.value),
            Expression::StringLiteral(it) if !it.lone_surrogates => Expr::String(it.value.to_string()),
            Expression::Identifier(it) => match self.scope.binding(it) {
                Binding::Declared(symbol) => Expr::Local(self.local(symbol)?),
                Binding::Global if it.name == "undefined" => Expr::Undefined,
                // The loader's own names are not on the global object.
                Binding::Global if it.name.starts_with('_') => return None,
                Binding::Global => Expr::Global(it.name.to_string()),
                Binding::Instance => Expr::Name(it.name.to_string()),
                Binding::Setup => Expr::Setup(it.name.to_string()),
                Binding::Helper(_) | Binding::InstanceOrOuter => return None,
            },
            Expression::StaticMemberExpression(it) => {
                let key = Box::new(Expr::String(it.property.name.to_string()));
                Expr::Member { object: Box::new(self.value(&it.object)), key, at: it.property.span.start }
            }
            Expression::ComputedMemberExpression(it) => {
                let at = it.object.span().end;
                Expr::Member { object: Box::new(self.value(&it.object)), key: Box::new(self.value(&it.expression)), at }
            }
            Expression::CallExpression(it) => self.call(it, place)?,
            Expression::UnaryExpression(it) => match (it.operator, &it.argument) {
                (UnaryOperator::LogicalNot, argument) => Expr::Not(Box::new(self.value(argument))),
                (UnaryOperator::UnaryNegation, Expression::NumericLiteral(number)) => Expr::Number(-number.value),
                _ => return None,
            },
            Expression::BinaryExpression(it) if is_planned(it.operator) => {
                Expr::Binary(it.operator, Box::new([self.value(&it.left), self.value(&it.right)]))
            }
            Expression::LogicalExpression(it) => {
                Expr::Logical(it.operator, Box::new([self.value(&it.left), self.value(&it.right)]))
            }
            Expression::ConditionalExpression(it) => Expr::Conditional(Box::new([
                self.value(&it.test),
                self.expression(&it.consequent, place),
                self.expression(&it.alternate, place),
            ])),
            Expression::ArrayExpression(it) => {
                let items: Option<Vec<_>> = it.elements.iter().map(|item| item.as_expression()).collect();
                Expr::Array(items?.into_iter().map(|item| self.expression(item, place)).collect())
            }
            Expression::ObjectExpression(it) => self.object(it, place)?,
            Expression::FunctionExpression(it) if place == Place::Renderer => self.function(it, Place::Value)?,
            Expression::FunctionExpression(it) if place == Place::SlotsRenderer => self.function(it, Place::Slots)?,
            _ => return None,
        })
    }

    fn call(&mut self, it: &CallExpression<'_>, place: Place) -> Option<Expr> {
        let args: Vec<_> = it.arguments.iter().map(|arg| arg.as_expression()).collect::<Option<_>>()?;
        let binding = it.callee.get_identifier_reference().map(|name| self.scope.binding(name));
        if let Some(Binding::Helper(helper)) = binding {
            let place_of = |index| match (helper, index) {
                (Helper::RenderList, 1) if place == Place::Slots => Place::SlotsRenderer,
                (Helper::RenderList | Helper::RenderSlot, 1) => Place::Renderer,
                (Helper::ResolveScopedSlots, 0) => Place::Slots,
                _ => Place::Value,
            };
            let args = args.into_iter().enumerate().map(|(index, arg)| self.expression(arg, place_of(index)));
            return Some(Expr::Helper(helper, args.collect()));
        }
        // These give the call a `this` that a planned callee would lose.
        if binding == Some(Binding::InstanceOrOuter) || matches!(it.callee, Expression::ChainExpression(_)) {
            return None;
        }
        let callee = Box::new(self.value(&it.callee));
        let args = args.into_iter().map(|arg| self.value(arg)).collect();
        let at = match &it.callee {
            Expression::StaticMemberExpression(method) => method.property.span.start,
            _ => it.span.start,
        };
        Some(Expr::Call { callee, args, text: self.scope.describe(it.callee.span()), at })
    }

    fn object(&mut self, it: &ObjectExpression<'_>, place: Place) -> Option<Expr> {
        let mut seen = FxHashSet::default();
        let mut entries = Vec::new();
        for property in &it.properties {
            let ObjectPropertyKind::ObjectProperty(property) = property else { return None };
            let key = property.key.static_name().filter(|key| keeps_its_place(key) && seen.insert(key.clone()))?;
            if property.computed || property.method || property.kind != PropertyKind::Init {
                return None;
            }
            entries.push((key, &property.value));
        }
        let entries = entries.into_iter().map(|(key, value)| {
            let place = if place == Place::Slots && key == "fn" { Place::Renderer } else { Place::Value };
            (key.into_owned(), self.expression(value, place))
        });
        Some(Expr::Object(entries.collect()))
    }

    fn function(&mut self, it: &ast::Function<'_>, place: Place) -> Option<Expr> {
        let [Statement::ReturnStatement(body)] = it.body.as_ref()?.statements.as_slice() else { return None };
        let body = body.argument.as_ref().filter(|_| it.params.rest.is_none())?;
        let mut symbols = Vec::new();
        let params = it.params.items.iter().map(|it| param(it, &mut symbols)).collect::<Option<_>>()?;
        self.sound &= !symbols.iter().any(|&symbol| self.scope.scoping.symbol_is_mutated(symbol));
        let outer = self.locals.len();
        self.locals.extend(symbols);
        self.depth += 1;
        let body = self.expression(body, place);
        self.depth -= 1;
        self.locals.truncate(outer);
        self.functions.push(Function { params, body });
        Some(Expr::Function(self.functions.len() - 1))
    }
}

fn param(it: &ast::FormalParameter<'_>, symbols: &mut Vec<SymbolId>) -> Option<Param> {
    let mut bind = |pattern: &BindingPattern<'_>| match pattern {
        BindingPattern::BindingIdentifier(name) => {
            symbols.push(name.symbol_id());
            Some(())
        }
        _ => None,
    };
    match &it.pattern {
        _ if it.initializer.is_some() => None,
        BindingPattern::ObjectPattern(object) if object.rest.is_none() => {
            let keys = object.properties.iter().map(|property| {
                bind(&property.value)?;
                property.key.static_name().filter(|_| !property.computed).map(String::from)
            });
            keys.collect::<Option<_>>().map(Param::Keys)
        }
        pattern => bind(pattern).map(|()| Param::Whole),
    }
}

/// Integer keys are sorted to the front of an object, and `__proto__` is no key at all.
fn keeps_its_place(key: &str) -> bool {
    !key.starts_with(|first: char| first.is_ascii_digit()) && key != "__proto__"
}

fn is_planned(operator: BinaryOp) -> bool {
    operator.is_equality()
        || operator.is_compare()
        || matches!(operator, BinaryOp::Addition | BinaryOp::Subtraction | BinaryOp::Multiplication)
        || matches!(operator, BinaryOp::Division | BinaryOp::Remainder)
}
