//! Chooses the functions to defer, and works out which of the variables around them are final.
//!
//! The walk covers the code that runs as the file loads: its top level, and the *wrappers* that bundlers put around
//! modules. Any other function in those is deferred whole, or left as it is.

use std::mem;

use oxc::{
    ast::ast::*,
    ast_visit::{Visit, walk},
    semantic::{ScopeId, Scoping, SymbolId},
    span::{GetSpan, Span},
    syntax::scope::ScopeFlags,
};
use rustc_hash::FxHashSet;

use super::{Capture, Deferred, Signature, uses::Uses};

/// A shorter function is compiled about as quickly as its stand-in.
const MIN_BYTES: u32 = 100;
/// A longer function is taken for a wrapper, however it comes to be called.
const MAX_BYTES: u32 = 32 << 10;

/// A function to defer, and for a declaration, the start of the statements that it is hoisted over.
pub(super) type Found = (Deferred, Option<u32>);

/// `None` if the program has variables that cannot be told from its text.
pub(super) fn survey(program: &Program<'_>, scoping: &Scoping) -> Option<Vec<Found>> {
    let is_dynamic = |scope| scoping.scope_flags(scope).intersects(ScopeFlags::DirectEval | ScopeFlags::With);
    if scoping.scope_descendants_from_root().any(is_dynamic) {
        return None;
    }
    let mut survey = Survey {
        source: program.source_text,
        scoping,
        has_arguments: scopes_with_arguments(scoping),
        found: Vec::new(),
        given: FxHashSet::default(),
        assigned_once: FxHashSet::default(),
        assigned: FxHashSet::default(),
        wrappers: FxHashSet::default(),
        may_repeat: false,
        is_unsure: false,
    };
    for statement in &program.body {
        match statement {
            // It is a property of the global object, and stays.
            Statement::FunctionDeclaration(_) => continue,
            // This is what a module is made into.
            Statement::ExpressionStatement(it) => survey.note_wrappers(&it.expression),
            _ => {}
        }
        survey.visit_statement(statement);
    }
    (!survey.is_unsure).then(|| survey.finish())
}

/// In sloppy code, these functions' parameters can be assigned through `arguments`.
fn scopes_with_arguments(scoping: &Scoping) -> FxHashSet<ScopeId> {
    let owner = |scope| {
        let flags = |scope| scoping.scope_flags(scope);
        scoping.scope_ancestors(scope).find(|scope| flags(*scope).is_function() && !flags(*scope).is_arrow())
    };
    let references = scoping.root_unresolved_references().get("arguments").into_iter().flatten();
    let owners = references.filter_map(|reference| owner(scoping.get_reference(*reference).scope_id()));
    owners.filter(|scope| !scoping.scope_flags(*scope).is_strict_mode()).collect()
}

struct Survey<'a, 's> {
    source: &'a str,
    scoping: &'s Scoping,
    has_arguments: FxHashSet<ScopeId>,
    /// With the symbols of their captures, which are classed at the end, when all declarations have been seen.
    found: Vec<(Found, Vec<SymbolId>)>,
    /// The variables that have their value from the start of their scope.
    given: FxHashSet<SymbolId>,
    /// The variables whose declaration runs at most once.
    assigned_once: FxHashSet<SymbolId>,
    /// Those of them whose declaration is over, before the code at hand can run.
    assigned: FxHashSet<SymbolId>,
    /// The starts of functions that are known to be wrappers.
    wrappers: FxHashSet<u32>,
    /// The walk is in a loop, or in a `switch`, which can jump over a declaration.
    may_repeat: bool,
    is_unsure: bool,
}

/// What functions of all kinds have.
struct Candidate<'c, 'a> {
    span: Span,
    name: &'c str,
    id: Option<&'c BindingIdentifier<'a>>,
    params: &'c FormalParameters<'a>,
    scope: ScopeId,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Declaration { hoisted_to: u32 },
    Expression,
    Method,
    Arrow,
}

impl<'a> Survey<'a, '_> {
    fn finish(self) -> Vec<Found> {
        let is_changing = |symbol: SymbolId| {
            !(self.given.contains(&symbol) || self.assigned_once.contains(&symbol))
                || self.scoping.symbol_is_mutated(symbol)
                || !self.scoping.symbol_redeclarations(symbol).is_empty()
        };
        let classed = self.found.into_iter().map(|(mut found, symbols)| {
            for ((_, capture), symbol) in found.0.captures.iter_mut().zip(symbols) {
                match capture {
                    Capture::Itself => {}
                    _ if is_changing(symbol) => *capture = Capture::Changing,
                    _ if self.given.contains(&symbol) => *capture = Capture::Settled,
                    _ => {}
                }
            }
            found
        });
        classed.collect()
    }

    fn is_wrapper(&self, span: Span) -> bool {
        span.size() > MAX_BYTES || self.wrappers.contains(&span.start)
    }

    fn enter(&mut self, params: &FormalParameters<'a>, scope: ScopeId, walk: impl FnOnce(&mut Self)) {
        if !self.has_arguments.contains(&scope) {
            let names = params.items.iter().flat_map(|it| it.pattern.get_binding_identifiers());
            self.given.extend(names.map(BindingIdentifier::symbol_id));
        }
        let outer = mem::take(&mut self.may_repeat);
        walk(self);
        self.may_repeat = outer;
    }

    fn function(&mut self, it: &Function<'a>, span: Span, name: &str, kind: Kind) {
        let (id, params, scope) = (it.id.as_ref(), &*it.params, it.scope_id());
        self.given.extend(id.map(BindingIdentifier::symbol_id));
        if let Some(body) = it.body.as_ref().filter(|_| self.is_wrapper(it.span)) {
            self.enter(params, scope, |this| this.visit_function_body(body));
        } else if !it.r#async && !it.generator {
            let name = id.map_or(name, |id| id.name.as_str());
            let candidate = Candidate { span, name, id, params, scope, kind };
            self.consider(&candidate, |uses| uses.visit_function(it, ScopeFlags::Function));
        }
    }

    fn arrow(&mut self, it: &ArrowFunctionExpression<'a>, name: &str) {
        let (span, params, scope) = (it.span, &*it.params, it.scope_id());
        // These cannot follow an arrow function in its statement, but could follow a stand-in.
        let ends_by_itself = self.source[span.end as usize..].trim_start().starts_with(['(', '[', '`', '+', '-', '/']);
        if self.is_wrapper(span) {
            self.enter(params, scope, |this| this.visit_arrow_function_body(&it.body));
        } else if !it.r#async && !ends_by_itself {
            let candidate = Candidate { span, name, id: None, params, scope, kind: Kind::Arrow };
            self.consider(&candidate, |uses| uses.visit_arrow_function_expression(it));
        }
    }

    fn consider(&mut self, it: &Candidate<'_, 'a>, walk: impl FnOnce(&mut Uses)) {
        if it.span.size() < MIN_BYTES || it.name == "__proto__" {
            return;
        }
        let itself = it.id.filter(|_| it.kind == Kind::Expression).map(BindingIdentifier::symbol_id);
        let mut uses = Uses::new(self.scoping, it.scope, itself);
        walk(&mut uses);
        if uses.is_bound {
            return;
        }
        let capture = |symbol: &SymbolId| match symbol {
            _ if Some(*symbol) == itself => Capture::Itself,
            _ if self.assigned.contains(symbol) => Capture::Settled,
            _ => Capture::Pending,
        };
        let around = self.scoping.scope_parent_id(it.scope).map(|scope| self.scoping.scope_flags(scope));
        let function = Deferred {
            name: it.name.to_owned(),
            signature: Signature {
                length: it.params.items.iter().take_while(|param| param.initializer.is_none()).count(),
                is_constructor: !matches!(it.kind, Kind::Method | Kind::Arrow),
            },
            captures: uses.symbols.iter().map(|it| (self.scoping.symbol_name(*it).to_owned(), capture(it))).collect(),
            span: it.span,
            id: it.id.map(|id| id.span),
            is_method: it.kind == Kind::Method,
            is_strict: around.is_some_and(ScopeFlags::is_strict_mode),
            reads: uses.reads,
        };
        let hoisted_to = if let Kind::Declaration { hoisted_to } = it.kind { Some(hoisted_to) } else { None };
        self.found.push(((function, hoisted_to), uses.symbols));
    }

    /// Walks `value`. If it is a function without a name, its place gives it `name`.
    fn named(&mut self, value: &Expression<'a>, name: &str) {
        match value.without_parentheses() {
            Expression::FunctionExpression(it) => self.function(it, it.span, name, Kind::Expression),
            Expression::ArrowFunctionExpression(it) => self.arrow(it, name),
            value => walk::walk_expression(self, value),
        }
    }

    /// Notes that the functions in `value`, or in its lists and objects, are wrappers.
    fn note_wrappers(&mut self, value: &Expression<'a>) {
        match value.without_parentheses() {
            Expression::ArrayExpression(it) => {
                it.elements.iter().filter_map(|it| it.as_expression()).for_each(|it| self.note_wrappers(it))
            }
            Expression::ObjectExpression(it) => {
                it.properties.iter().filter_map(|it| it.as_property()).for_each(|it| self.note_wrappers(&it.value))
            }
            value if value.is_function() => drop(self.wrappers.insert(value.span().start)),
            _ => {}
        }
    }

    fn declare(&mut self, symbols: impl IntoIterator<Item = SymbolId>) {
        for symbol in symbols.into_iter().filter(|_| !self.may_repeat) {
            self.assigned_once.insert(symbol);
            self.assigned.insert(symbol);
        }
    }
}

/// The function that `callee` calls at once, as in `(function () {}).call(this)`.
fn called_function<'c, 'a>(callee: &'c Expression<'a>) -> Option<&'c Expression<'a>> {
    match callee.without_parentheses() {
        callee if callee.is_function() => Some(callee),
        callee => called_function(callee.as_member_expression()?.object()),
    }
}

impl<'a> Visit<'a> for Survey<'a, '_> {
    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        let hoisted_to = it.statements.first().map_or(0, |first| first.span().start);
        for statement in &it.statements {
            match statement {
                Statement::FunctionDeclaration(function) => {
                    let symbol = function.id.as_ref().map(BindingIdentifier::symbol_id);
                    if symbol.is_some_and(|symbol| self.scoping.symbol_redeclarations(symbol).is_empty()) {
                        // It can be called before any statement has run.
                        let assigned = mem::take(&mut self.assigned);
                        self.function(function, function.span, "", Kind::Declaration { hoisted_to });
                        self.assigned = assigned;
                    }
                }
                statement => self.visit_statement(statement),
            }
        }
    }

    /// Only a declaration in a block comes here. In sloppy code it also assigns to a variable around the block.
    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        let around = self.scoping.scope_parent_id(it.scope_id());
        self.is_unsure |= around.is_none_or(|scope| !self.scoping.scope_flags(scope).is_strict_mode());
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        let may_repeat = self.may_repeat || it.is_iteration_statement() || matches!(it, Statement::SwitchStatement(_));
        let outer = mem::replace(&mut self.may_repeat, may_repeat);
        walk::walk_statement(self, it);
        self.may_repeat = outer;
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let name = it.id.get_identifier_name();
        it.init.as_ref().inspect(|value| self.named(value, name.as_ref().map_or("", |name| name.as_str())));
        self.declare(it.id.get_binding_identifiers().into_iter().map(BindingIdentifier::symbol_id));
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.declare(it.id.as_ref().filter(|_| it.is_declaration()).map(BindingIdentifier::symbol_id));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.named(it, "");
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        match &it.left {
            AssignmentTarget::AssignmentTargetIdentifier(target) => self.named(&it.right, &target.name),
            _ => self.named(&it.right, ""),
        }
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        let name = it.key.static_name().filter(|_| !it.computed && it.kind == PropertyKind::Init);
        // Bundlers list modules by number or by path.
        if matches!(it.key, PropertyKey::NumericLiteral(_)) || name.as_ref().is_some_and(|name| name.contains('/')) {
            self.note_wrappers(&it.value);
        }
        match (name, &it.value) {
            (Some(name), Expression::FunctionExpression(method)) if it.method => {
                self.function(method, it.span, &name, Kind::Method)
            }
            (Some(name), value) => self.named(value, &name),
            (None, _) => {}
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if let Some(function) = called_function(&it.callee) {
            self.note_wrappers(function);
            it.arguments.iter().filter_map(Argument::as_expression).for_each(|argument| self.note_wrappers(argument));
        }
        walk::walk_call_expression(self, it);
    }

    /// A stand-in right after `new` would be what is constructed.
    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.visit_arguments(&it.arguments);
    }

    // A default value takes its name from its pattern.
    fn visit_binding_pattern(&mut self, _: &BindingPattern<'a>) {}
    fn visit_assignment_target(&mut self, _: &AssignmentTarget<'a>) {}
}
