//! The scope pass: resolves each free name of render code once, in place of `with(this)`.
//!
//! ```text
//! with(this){return _s(total(row))}
//!   With:      _vm._s($$scope(_vm,"total").total($$scope(_vm,"row").row))
//!   Stripped:  _vm._s(_vm.total(_vm.row))
//! ```

use oxc::ast::ast::{
    AssignmentTargetPropertyIdentifier, Expression, IdentifierReference, NewExpression, ObjectProperty,
    UnaryExpression, UnaryOperator, WithStatement,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpan, Span};

use super::{Dialect, Helper};
use crate::text::{Map, Writer};

/// The source of a function that was made from render code.
#[derive(Debug)]
pub struct Rewritten {
    pub(super) text: String,
    pub(super) map: Map,
}

/// The globals that Vue lets a template read.
pub fn is_allowed_global(name: &str) -> bool {
    const NAMES: &str = "Infinity undefined NaN isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent \
        encodeURI encodeURIComponent Math Number Date Array Object Boolean String RegExp Map Set JSON Intl BigInt require";
    NAMES.split(' ').any(|allowed| allowed == name)
        || [crate::helper::REQUIRE_FROM, crate::helper::COUNT].contains(&name)
}

/// What a name in render code refers to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Binding {
    Declared(SymbolId),
    Helper(Helper),
    Instance,
    Global,
    Setup,
    /// Under `with`, Vue lets a missing name that starts with `_` fall through to the page's variables.
    InstanceOrOuter,
}

/// The names of one piece of render code.
pub(super) struct Scope<'a> {
    source: &'a str,
    pub(super) scoping: &'a Scoping,
    dialect: &'a Dialect,
    /// Replacements for the free names, in source order.
    edits: Vec<(Span, String)>,
    /// Uses of declared names, in source order.
    uses: Vec<(Span, SymbolId)>,
    has_with: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of(root: &Expression<'_>, source: &'a str, scoping: &'a Scoping, dialect: &'a Dialect) -> Self {
        let mut scope = Self { source, scoping, dialect, edits: Vec::new(), uses: Vec::new(), has_with: false };
        scope.visit_expression(root);
        scope
    }

    pub(super) fn binding(&self, name: &IdentifierReference<'_>) -> Binding {
        if let Some(symbol) = self.scoping.get_reference(name.reference_id()).symbol_id() {
            return Binding::Declared(symbol);
        }
        let name = name.name.as_str();
        match self.dialect {
            _ if matches!(name, "undefined" | "arguments") => Binding::Global,
            Dialect::Stripped { .. } if name != "BigInt" && is_allowed_global(name) => Binding::Global,
            Dialect::Stripped { setup, .. } if setup.iter().any(|bound| bound == name) => Binding::Setup,
            _ if let Some(helper) = Helper::named(name) => Binding::Helper(helper),
            Dialect::With if name.starts_with('_') => Binding::InstanceOrOuter,
            _ => Binding::Instance,
        }
    }

    /// The declared names that are used within `span`.
    pub(super) fn uses(&self, span: Span) -> impl Iterator<Item = SymbolId> {
        within(&self.uses, span).iter().map(|(_, symbol)| *symbol)
    }

    /// The source of `span` as the engine's messages would name it.
    pub(super) fn describe(&self, span: Span) -> String {
        if *self.dialect == Dialect::With {
            span.source_text(self.source).into()
        } else {
            self.rewrite("", span, "").text
        }
    }

    /// The source of a function that evaluates `span`.
    pub(super) fn function(&self, span: Span, locals: &[SymbolId]) -> Rewritten {
        let mut head = String::from("(function(_vm,$$scope");
        for &local in locals {
            head.extend([",", self.scoping.symbol_name(local)]);
        }
        head.push_str("){");
        if let Dialect::Stripped { functional, .. } = self.dialect {
            let mentions = |prefix| within(&self.edits, span).iter().any(|(_, text)| text.contains(prefix));
            for (wanted, line) in [
                (!self.has_with, "\"use strict\";"),
                (mentions("_c"), if *functional { "var _c=_vm._c;" } else { "var _c=_vm._self._c;" }),
                (mentions("_setup."), "var _setup=_vm._self._setupProxy;"),
            ] {
                head.push_str(if wanted { line } else { "" });
            }
        }
        self.rewrite(&(head + "return "), span, "\n})")
    }

    fn rewrite(&self, head: &str, span: Span, tail: &str) -> Rewritten {
        let mut writer = Writer::with_capacity(self.source, head.len() + 2 * span.size() as usize);
        writer.write(span.start, head);
        writer.cursor = span.start;
        for (edit, replacement) in within(&self.edits, span) {
            writer.replace(*edit, replacement);
        }
        writer.copy_to(span.end);
        writer.write(span.end, tail);
        let (text, map) = writer.finish();
        Rewritten { text, map }
    }

    /// Records a use of `it`; `wrap` fits the replacement to its place.
    fn resolve(&mut self, it: &IdentifierReference<'_>, in_typeof: bool, wrap: impl FnOnce(String) -> String) {
        let name = it.name.as_str();
        let with = *self.dialect == Dialect::With;
        let text = match self.binding(it) {
            Binding::Declared(symbol) => return self.uses.push((it.span, symbol)),
            Binding::Global => return,
            Binding::Helper(Helper::CreateElement) if !with => name.into(),
            Binding::Setup => format!("_setup.{name}"),
            Binding::Instance if with => format!("$$scope(_vm,\"{name}\").{name}"),
            Binding::Helper(_) | Binding::Instance => format!("_vm.{name}"),
            Binding::InstanceOrOuter if in_typeof => {
                format!("$$scope(_vm,\"{name}\",{{{name}:typeof {name}==\"undefined\"?void 0:{name}}}).{name}")
            }
            Binding::InstanceOrOuter => {
                format!(
                    "$$scope(_vm,\"{name}\",{{get {name}(){{return {name}}},set {name}($$v){{{name}=$$v}}}}).{name}"
                )
            }
        };
        self.edits.push((it.span, wrap(text)));
    }
}

fn within<T>(sorted: &[(Span, T)], span: Span) -> &[(Span, T)] {
    let from = |offset| sorted.partition_point(|(item, _)| item.start < offset);
    &sorted[from(span.start)..from(span.end)]
}

impl<'a> Visit<'a> for Scope<'_> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.resolve(it, false, |text| text);
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        match &it.argument {
            Expression::Identifier(name) => self.resolve(name, it.operator == UnaryOperator::Typeof, |text| text),
            _ => walk::walk_unary_expression(self, it),
        }
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        // `new` would take the arguments of `$$scope` for its own.
        let mut head = &it.callee;
        while let Some(member) = head.as_member_expression() {
            head = member.object();
        }
        let before = self.edits.len();
        walk::walk_new_expression(self, it);
        if let Some((_, text)) = self.edits.get_mut(before).filter(|(span, _)| *span == head.span()) {
            *text = format!("({text})");
        }
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::Identifier(name) if it.shorthand => {
                self.resolve(name, false, |text| format!("{}:{text}", name.name));
            }
            _ => walk::walk_object_property(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.resolve(&it.binding, false, |text| format!("{}:{text}", it.binding.name));
        if let Some(init) = &it.init {
            self.visit_expression(init);
        }
    }

    /// An inline template's render function has its own `this`, and runs as it is.
    fn visit_with_statement(&mut self, _: &WithStatement<'a>) {
        self.has_with = true;
    }
}
