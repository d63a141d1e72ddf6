//! Moves the `var`s of a crowded function into an array.
//!
//! Boa compares each name that it compiles with all the variables in scope, one by one, and a bundle can have thousands.
//!
//! ```js
//! var a = f(), b = a(a)
//! var s = __vuelet_slots(2), _; var _ = s[0] = f(), _ = s[1] = (0, s[0])(s[0])
//! ```

use oxc::{
    allocator::Vec as ArenaVec,
    ast::ast::*,
    ast_visit::{Visit, walk},
    semantic::{ScopeId, Scoping, SymbolFlags, SymbolId},
    span::{GetSpan, Span},
    syntax::scope::ScopeFlags,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{helper, text::Edits};

/// With fewer variables, the search costs less than this step.
const CROWDED: usize = 300;
/// Takes the place of each variable in its declaration, and starts the arrays' names. Boa reads a short name sooner.
const PLACEHOLDER: &str = "_$v$";

fn is_crowded(scope: ScopeId, scoping: &Scoping) -> bool {
    scope != scoping.root_scope_id() && scoping.get_bindings(scope).len() >= CROWDED
}

pub(super) fn has_crowded_scope(scoping: &Scoping) -> bool {
    scoping.scope_descendants_from_root().any(|scope| is_crowded(scope, scoping))
}

/// How a variable is named.
#[derive(Clone, Copy)]
enum Use {
    Declared { has_value: bool },
    Called { starts_statement: bool },
    Shorthand,
    Other,
}

struct Mover<'s> {
    scoping: &'s Scoping,
    /// Each crowded function, and the start of its statements.
    scopes: Vec<(ScopeId, u32)>,
    uses: Vec<(SymbolId, Span, Use)>,
    declared: FxHashSet<SymbolId>,
    /// The variables that are used where an element would not do the same.
    fixed: FxHashSet<SymbolId>,
    statement: Option<u32>,
}

/// The program must have no `with` and no direct `eval`.
pub(super) fn move_variables(program: &Program<'_>, scoping: &Scoping) -> Edits {
    let (declared, fixed) = Default::default();
    let mut mover = Mover { scoping, scopes: Vec::new(), uses: Vec::new(), declared, fixed, statement: None };
    mover.visit_program(program);
    let mut edits = Edits::default();
    let mut slots = FxHashMap::default();
    for &(scope, start) in &mover.scopes {
        let array = format!("{PLACEHOLDER}{}", scope.index());
        let can_move = |symbol: &SymbolId| {
            mover.declared.contains(symbol)
                && !mover.fixed.contains(symbol)
                && scoping.symbol_flags(*symbol) == SymbolFlags::FunctionScopedVariable
                && scoping.symbol_redeclarations(*symbol).is_empty()
        };
        let moved: Vec<SymbolId> = scoping.iter_bindings_in(scope).filter(can_move).collect();
        edits.open(start, format!("var {array}={}({}),{PLACEHOLDER};", helper::SLOTS, moved.len()));
        slots.extend(moved.into_iter().enumerate().map(|(index, symbol)| (symbol, format!("{array}[{index}]"))));
    }
    for (symbol, span, place) in mover.uses {
        let Some(slot) = slots.get(&symbol) else { continue };
        let text = match place {
            Use::Declared { has_value: true } => format!("{PLACEHOLDER}={slot}"),
            Use::Declared { has_value: false } => PLACEHOLDER.to_owned(),
            Use::Called { starts_statement } => format!("{}(0,{slot})", if starts_statement { ";" } else { "" }),
            Use::Shorthand => format!("{}:{slot}", scoping.symbol_name(symbol)),
            Use::Other => slot.clone(),
        };
        edits.replace(span, text);
    }
    edits
}

impl Mover<'_> {
    fn symbol(&self, it: &IdentifierReference<'_>) -> Option<SymbolId> {
        self.scoping.get_reference(it.reference_id()).symbol_id()
    }

    fn enter(&mut self, scope: ScopeId, body: &FunctionBody<'_>) {
        let first = body.statements.first().filter(|_| is_crowded(scope, self.scoping));
        self.scopes.extend(first.map(|first| (scope, first.span().start)));
    }

    fn note(&mut self, it: &IdentifierReference<'_>, place: Use) {
        self.uses.extend(self.symbol(it).map(|symbol| (symbol, it.span, place)));
    }

    /// An element would be called with its array as `this`.
    fn callee(&mut self, it: &Expression<'_>) {
        match it.without_parentheses() {
            Expression::Identifier(name) => {
                self.note(name, Use::Called { starts_statement: self.statement == Some(name.span.start) })
            }
            _ => self.visit_expression(it),
        }
    }
}

impl<'a> Visit<'a> for Mover<'_> {
    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        it.body.as_ref().inspect(|body| self.enter(it.scope_id(), body));
        walk::walk_function(self, it, flags);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        if let ArrowFunctionBody::FunctionBody(body) = &it.body {
            self.enter(it.scope_id(), body);
        }
        walk::walk_arrow_function_expression(self, it);
    }

    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        for statement in it {
            self.statement = Some(statement.span().start);
            self.visit_statement(statement);
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        // A function without a name takes that of its variable.
        let gives_name = it.init.as_ref().is_some_and(Expression::is_anonymous_function_definition);
        if let Some(id) = it.id.get_binding_identifier().filter(|_| !gives_name) {
            self.declared.insert(id.symbol_id());
            self.uses.push((id.symbol_id(), id.span, Use::Declared { has_value: it.init.is_some() }));
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_for_statement_left(&mut self, it: &ForStatementLeft<'a>) {
        if let ForStatementLeft::VariableDeclaration(declaration) = it {
            let names = declaration.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
            self.fixed.extend(names.map(BindingIdentifier::symbol_id));
        }
        walk::walk_for_statement_left(self, it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        match &it.left {
            AssignmentTarget::AssignmentTargetIdentifier(name)
                if it.operator.is_assign() && !it.right.is_anonymous_function_definition() =>
            {
                self.note(name, Use::Other);
                self.visit_expression(&it.right);
            }
            _ => walk::walk_assignment_expression(self, it),
        }
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        match it.argument.without_parentheses() {
            Expression::Identifier(name) if it.operator.is_delete() => self.fixed.extend(self.symbol(name)),
            _ => walk::walk_unary_expression(self, it),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.callee(&it.callee);
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.callee(&it.tag);
        self.visit_template_literal(&it.quasi);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::Identifier(name) if it.shorthand && name.name != "__proto__" => self.note(name, Use::Shorthand),
            Expression::Identifier(name) if it.shorthand => self.fixed.extend(self.symbol(name)),
            _ => walk::walk_object_property(self, it),
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if self.scoping.get_reference(it.reference_id()).is_write() {
            self.fixed.extend(self.symbol(it));
        }
        self.note(it, Use::Other);
    }
}
