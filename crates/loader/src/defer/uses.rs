//! What one function takes from the code around it.

use oxc::{
    ast::ast::*,
    ast_visit::{Visit, walk},
    semantic::{ScopeId, Scoping, SymbolId},
    span::Span,
    syntax::scope::ScopeFlags,
};

use super::{Place, Read};

/// Names that cannot simply be listed and passed on.
const AWKWARD_NAMES: [&str; 5] = ["arguments", "async", "await", "using", "__proto__"];

pub(super) struct Uses<'s> {
    scoping: &'s Scoping,
    /// The function's scope. Those of the code around it have lower ids.
    scope: ScopeId,
    /// The name of a function expression.
    itself: Option<SymbolId>,
    /// The outer variables, in the order of their first [`Read`].
    pub(super) symbols: Vec<SymbolId>,
    pub(super) reads: Vec<Read>,
    /// It cannot leave its place: it assigns to an outer variable, or needs an outer `this`, `arguments` or `super`.
    pub(super) is_bound: bool,
    /// Whether the walk is in a function that has its own `this`.
    has_this: bool,
    shorthand: Span,
    constructor: Option<u32>,
}

impl<'s> Uses<'s> {
    pub(super) fn new(scoping: &'s Scoping, scope: ScopeId, itself: Option<SymbolId>) -> Self {
        let (symbols, reads, shorthand) = (Vec::new(), Vec::new(), Span::default());
        Self { scoping, scope, itself, symbols, reads, is_bound: false, has_this: false, shorthand, constructor: None }
    }

    /// The variables at the top of a script are global, and so in reach of every other.
    fn is_outer(&self, symbol: SymbolId) -> bool {
        let scope = self.scoping.symbol_scope_id(symbol);
        self.itself == Some(symbol) || (scope < self.scope && scope != self.scoping.root_scope_id())
    }
}

impl<'a> Visit<'a> for Uses<'_> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.is_bound |= !self.has_this && it.name == "arguments";
        let reference = self.scoping.get_reference(it.reference_id());
        let Some(symbol) = reference.symbol_id().filter(|symbol| self.is_outer(*symbol)) else { return };
        self.is_bound |= reference.is_write() || AWKWARD_NAMES.contains(&it.name.as_str());
        let capture = self.symbols.iter().position(|known| *known == symbol).unwrap_or_else(|| {
            self.symbols.push(symbol);
            self.symbols.len() - 1
        });
        let place = match it.span {
            span if span == self.shorthand => Place::Shorthand,
            span if Some(span.start) == self.constructor => Place::Constructor,
            _ => Place::Other,
        };
        self.reads.push(Read { span: it.span, capture, place });
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if it.shorthand {
            self.shorthand = it.span;
        }
        walk::walk_object_property(self, it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.constructor = Some(oxc::span::GetSpan::span(&it.callee).start);
        walk::walk_new_expression(self, it);
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        self.is_bound |= it.operator.is_delete() && it.argument.is_identifier_reference();
        walk::walk_unary_expression(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        let outer = std::mem::replace(&mut self.has_this, true);
        walk::walk_function(self, it, flags);
        self.has_this = outer;
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.is_bound |= !self.has_this;
    }

    fn visit_new_target(&mut self, _: &NewTarget) {
        self.is_bound |= !self.has_this;
    }

    fn visit_super(&mut self, _: &Super) {
        self.is_bound = true;
    }
}
