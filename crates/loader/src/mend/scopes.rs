//! Declarations that Boa puts in the wrong scope:
//!
//! - Those of a function in what a `switch` compares are also taken for the `switch`'s own. A `return` hides them.
//! - A default inside a parameter's pattern sees the body's variables, unless a whole parameter has a default.
//! - In sloppy code, a function declared in a block is also a variable of the function around it. If that one's
//!   parameters have defaults, the value goes to a variable further out. In strict code, Boa makes the variable all
//!   the same. It makes none for a name that a later block declares.
//!
//! ```js
//! case list.some(x => x.ok):
//! case list.some((() => { return x => x.ok })()):
//! function f(a = 1) { { function g() {} } }
//! function f(a = 1) { { function g() {} hoist_g(g) } { let g } var g; function hoist_g(value) { g = value } }
//! ```

use oxc::{
    allocator::Vec as ArenaVec,
    ast::ast::*,
    ast_visit::{Visit, walk},
    span::GetSpan,
    syntax::scope::ScopeFlags,
};

use super::{Mender, declarations::declared};

impl<'a> Mender<'a, '_> {
    /// Walks what a `switch` compares.
    pub(super) fn mend_compared(&mut self, it: &Expression<'a>) {
        self.frame.is_compared = true;
        self.visit_expression(it);
        self.frame.is_compared = false;
    }

    /// Walks a part of what a `switch` compares.
    pub(super) fn hide_functions(&mut self, it: &Expression<'a>) {
        if !it.is_function() && !matches!(it, Expression::ClassExpression(_) | Expression::ObjectExpression(_)) {
            return walk::walk_expression(self, it);
        }
        let mut search = Search::default();
        search.visit_expression(it);
        self.frame.is_compared = false;
        if search.has_function && !search.pauses {
            self.out.edits.open(it.span().start, "((()=>{return ");
            self.in_arrow(|this| walk::walk_expression(this, it));
            self.out.edits.close(it.span().end, "})())");
        } else {
            walk::walk_expression(self, it);
        }
        self.frame.is_compared = true;
    }

    pub(super) fn mend_hoisting(&mut self, body: &FunctionBody<'a>) {
        let moves_functions = self.is_strict || !self.frame.parameters.is_empty();
        if !moves_functions && self.frame.nested_defaults.is_none() {
            return;
        }
        let hoisted = Hoisted::of(body);
        let (parameters, edits) = (&self.frame.parameters, &mut self.out.edits);
        if let Some((end, read)) = &self.frame.nested_defaults
            && read.iter().any(|name| hoisted.names.contains(name) && !parameters.contains(name))
        {
            edits.close(*end, "=void 0");
        }
        for (name, end) in hoisted.in_blocks.into_iter().filter(|_| moves_functions) {
            edits.open(body.span.end - 1, format!(";{{let {name}}}"));
            if !self.is_strict && !parameters.contains(&name) {
                let hoist = format!("__vuelet_hoist{end}");
                edits.close(end, format!("{hoist}({name});"));
                edits.open(body.span.end - 1, format!("var {name};function {hoist}(__value){{{name}=__value}}"));
            }
        }
    }
}

#[derive(Default)]
struct Search {
    has_function: bool,
    /// Whether it has an `await` or a `yield`, which an arrow function would cut off.
    pauses: bool,
}

impl<'a> Visit<'a> for Search {
    fn visit_formal_parameters(&mut self, _: &FormalParameters<'a>) {
        self.has_function = true;
    }

    fn visit_static_block(&mut self, _: &StaticBlock<'a>) {
        self.has_function = true;
    }

    fn visit_function_body(&mut self, _: &FunctionBody<'a>) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {
        self.has_function = true;
    }

    fn visit_await_expression(&mut self, _: &AwaitExpression<'a>) {
        self.pauses = true;
    }

    fn visit_yield_expression(&mut self, _: &YieldExpression<'a>) {
        self.pauses = true;
    }
}

/// What the statements of a function declare for all of it.
#[derive(Default)]
struct Hoisted<'a> {
    names: Vec<&'a str>,
    /// The name and the end of each function that is declared in a block.
    in_blocks: Vec<(&'a str, u32)>,
}

impl<'a> Hoisted<'a> {
    fn of(body: &FunctionBody<'a>) -> Self {
        let mut found = Self::default();
        walk::walk_statements(&mut found, &body.statements);
        for declaration in body.statements.iter().filter_map(Statement::as_declaration) {
            let mut hide = |name| found.in_blocks.retain(|(it, _)| *it != name);
            match declaration {
                Declaration::FunctionDeclaration(it) => found.names.extend(it.name().map(|name| name.as_str())),
                Declaration::VariableDeclaration(it) if !it.kind.is_var() => declared(it).for_each(hide),
                _ => declaration.id().into_iter().for_each(|id| hide(id.name.as_str())),
            }
        }
        found
    }
}

impl<'a> Visit<'a> for Hoisted<'a> {
    fn visit_statements(&mut self, it: &ArenaVec<'a, Statement<'a>>) {
        for statement in it {
            match statement {
                Statement::FunctionDeclaration(it) if !it.r#async && !it.generator => {
                    self.in_blocks.extend(it.name().map(|name| (name.as_str(), it.span.end)))
                }
                _ => self.visit_statement(statement),
            }
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind.is_var() {
            self.names.extend(declared(it));
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
    fn visit_class(&mut self, _: &Class<'a>) {}
    fn visit_expression(&mut self, _: &Expression<'a>) {}
}
