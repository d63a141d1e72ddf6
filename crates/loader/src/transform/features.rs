//! Which steps a file needs.

use oxc::{
    ast::ast::*,
    ast_visit::{Visit, walk},
    parser::ParserReturn,
    syntax::scope::ScopeFlags,
};

use super::hoist;

#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    pub(super) esm: bool,
    pub(super) commonjs: bool,
    pub(super) jsx: bool,
    pub(super) decorators: bool,
    pub(super) mocks: bool,
    pub(super) top_level_await: bool,
}

impl Features {
    pub(super) fn of(parsed: &ParserReturn<'_>) -> Self {
        let mut features = Self { esm: parsed.module_record.has_module_syntax, ..Self::default() };
        features.visit_program(&parsed.program);
        features
    }

    fn in_function(&mut self, walk: impl FnOnce(&mut Self)) {
        let awaits = self.top_level_await;
        walk(self);
        self.top_level_await = awaits;
    }
}

impl<'a> Visit<'a> for Features {
    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.in_function(|this| walk::walk_function(this, it, flags));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.in_function(|this| walk::walk_arrow_function_expression(this, it));
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.top_level_await = true;
        walk::walk_await_expression(self, it);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.top_level_await |= it.r#await;
        walk::walk_for_of_statement(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.commonjs |= matches!(it.name.as_str(), "require" | "module" | "exports" | "__dirname" | "__filename");
    }

    fn visit_import_meta(&mut self, _: &ImportMeta) {
        self.esm = true;
    }

    fn visit_jsx_opening_element(&mut self, it: &JSXOpeningElement<'a>) {
        self.jsx = true;
        walk::walk_jsx_opening_element(self, it);
    }

    fn visit_jsx_opening_fragment(&mut self, _: &JSXOpeningFragment) {
        self.jsx = true;
    }

    fn visit_decorator(&mut self, it: &Decorator<'a>) {
        self.decorators = true;
        walk::walk_decorator(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.mocks |= hoist::is_hoisted_call(it);
        walk::walk_call_expression(self, it);
    }
}
