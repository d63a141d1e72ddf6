//! From the compiler's `with(this){return …}` to what the runtime runs.
//!
//! [`plain_code`] is the scope pass alone. [`plan`] goes further, and hoists the code's structure into a tree that
//! the runtime walks in Rust.

mod plan;
mod planner;
mod scope;
mod source;

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Statement};
use oxc::parser::{ParseOptions, Parser};
use oxc::semantic::SemanticBuilder;
use oxc::span::{GetSpan, SourceType};

pub use plan::{BinaryOp, Expr, Function, Helper, LogicalOp, Param, Plan, Script};
use scope::Scope;
pub use scope::{Rewritten, is_allowed_global};
pub use source::{RenderCode, TemplateSource};

/// How the free names of render code are looked up.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Dialect {
    /// As under `with(this)`: a template that is compiled at run time.
    #[default]
    With,
    /// As in a `.vue` file, where the build has put `_vm.` before each name.
    Stripped {
        /// The template belongs to a functional component, and reads its render context.
        functional: bool,
        /// The names that `<script setup>` binds.
        setup: Vec<String>,
    },
}

/// Render code that is not valid JavaScript.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidRenderCode(String);

const PREFIX: &str = "with(this){return ";

/// The source of a `function(_vm, $$scope)` that does what `code` does. See [`Script`] for its parameters.
pub fn plain_code(code: &str, dialect: &Dialect) -> Result<Rewritten, InvalidRenderCode> {
    analyse(code, dialect, |root, scope| scope.function(root.span(), &[]))
}

/// The plan of `code`, or `None` where only the plain code keeps its meaning.
pub fn plan(code: &str, dialect: &Dialect) -> Result<Option<Plan>, InvalidRenderCode> {
    analyse(code, dialect, planner::plan)
}

fn analyse<T>(
    code: &str,
    dialect: &Dialect,
    then: impl FnOnce(&Expression<'_>, &Scope<'_>) -> T,
) -> Result<T, InvalidRenderCode> {
    let malformed = || InvalidRenderCode("the render code is not one expression".into());
    let body = code.strip_prefix(PREFIX).and_then(|body| body.strip_suffix('}')).ok_or_else(malformed)?;
    // The padding keeps offsets the same as in `code`.
    let source = format!("{:>width$}{body}\n)", "(", width = PREFIX.len());
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, &source, SourceType::script()).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.first() {
        return Err(InvalidRenderCode(error.message.to_string()));
    }
    let [Statement::ExpressionStatement(root)] = parsed.program.body.as_slice() else { return Err(malformed()) };
    let semantic = SemanticBuilder::new().build(&parsed.program).semantic;
    Ok(then(&root.expression, &Scope::of(&root.expression, &source, semantic.scoping(), dialect)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(expression: &str) -> String {
        format!("{PREFIX}{expression}}}")
    }

    fn stripped() -> Dialect {
        Dialect::Stripped { functional: false, setup: vec!["count".into()] }
    }

    #[track_caller]
    fn rewrites(dialect: &Dialect, expression: &str, expected: &str) {
        let plain = plain_code(&code(expression), dialect).unwrap().text;
        assert!(plain.ends_with(&format!("return {expected}\n}})")), "{plain}");
    }

    #[test]
    fn free_names_move_onto_the_scope() {
        rewrites(&Dialect::With, "_s(a.b)", r#"_vm._s($$scope(_vm,"a").a.b)"#);
        rewrites(&Dialect::With, "new A({b})", r#"new ($$scope(_vm,"A").A)({b:$$scope(_vm,"b").b})"#);
        rewrites(&stripped(), "_c(a,count,Math,x=>x+y)", "_c(_vm.a,_setup.count,Math,x=>x+_vm.y)");
        rewrites(&stripped(), "function(e){({a,b=1}=arguments)}", "function(e){({a:_vm.a,b:_vm.b=1}=arguments)}");
    }

    #[test]
    fn an_inline_template_keeps_its_own_scope() {
        rewrites(&stripped(), "[a,function(){with(this){return a}}]", "[_vm.a,function(){with(this){return a}}]");
    }

    #[test]
    fn only_handlers_are_left_to_the_engine() {
        let list = "_l((rows),function(row,i){return _c('a',{on:{click:function(){return go(i)}}},[_v(_s(row.x+1))])})";
        let plan = plan(&code(list), &stripped()).unwrap().unwrap();
        let [script] = plan.scripts.as_slice() else { panic!("{:?}", plan.scripts) };
        assert_eq!(script.locals, [1]);
        assert!(script.source.text.contains("function(){return _vm.go(i)}"));
    }

    #[test]
    fn an_assigned_loop_variable_needs_the_plain_code() {
        let list = "_l((rows),function(row){return _c('a',{on:{click:function(){row=1}}})})";
        assert!(plan(&code(list), &Dialect::With).unwrap().is_none());
    }

    #[test]
    fn broken_code_is_an_error() {
        assert!(plan(&code("_s(a b)"), &Dialect::With).is_err());
        assert!(plain_code("return 1", &Dialect::With).is_err());
    }
}
