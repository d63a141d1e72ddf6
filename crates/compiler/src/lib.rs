//! Vue 2.7's template compiler and single-file component parser.
//!
//! [`compile`] gives the code, errors and tips that vue-template-compiler 2.7.16 gives, and [`parse_component`] splits
//! a `.vue` file into its blocks. The crate runs no JavaScript and can be used alone.
//!
//! ```
//! use vuelet_compiler::{Options, compile};
//!
//! let compiled = compile("<p>Hello, {{ name }}</p>", &Options::default());
//! assert_eq!(compiled.render, r#"with(this){return _c('p',[_v("Hello, "+_s(name))])}"#);
//! assert!(compiled.errors.is_empty());
//! ```
//!
//! Broken input is ordinary: there is always code, beside a list of problems. Every offset counts bytes of the text
//! that was passed in. Time is linear in the input, which is refused past the [`limits`].

pub mod ast;
mod code_frame;
mod codegen;
mod error_detector;
mod js;
pub mod limits;
mod message;
mod optimizer;
mod options;
mod parser;
mod sfc;
mod util;

pub use ast::{Ast, Span};
pub use code_frame::code_frame;
pub use codegen::{Mark, MarkKind};
pub use message::Message;
pub use options::{BindingType, Build, Options, Whitespace};
pub use parser::style::parse_style_text;
pub use sfc::{Block, Descriptor, Pad, SfcOptions, parse_component, parse_component_with};
pub use util::*;

/// What a template compiles to.
#[derive(Debug)]
pub struct Compiled<'a> {
    /// The body of the render function: `with(this){return …}`.
    pub render: String,
    /// The bodies of the functions that `_m` calls.
    pub static_render_fns: Vec<String>,
    /// What is wrong with the template.
    pub errors: Vec<Message>,
    /// Advice that does not fail a build.
    pub tips: Vec<Message>,
    /// What Vue's compiler prints at once as a `[Vue warn]`, instead of returning it.
    pub warnings: Vec<Message>,
    /// The parsed template.
    pub ast: Ast<'a>,
    /// Which code came from which part of the template, inner parts first. Empty without [`Options::marks`].
    pub marks: Vec<Mark>,
}

/// Compiles a template to render code.
pub fn compile<'a>(template: &'a str, options: &Options) -> Compiled<'a> {
    let mut report = message::Report::default();
    let mut ast = parser::parse(template, options, &mut report).unwrap_or_else(|refusal| {
        report = message::Report { errors: vec![refusal], ..Default::default() };
        Ast::default()
    });
    if options.optimize {
        optimizer::optimize(&mut ast);
    }
    let code = codegen::generate(&mut ast, options, template.len(), &mut report);
    error_detector::detect_errors(&ast, &mut report);
    Compiled {
        render: code.render,
        static_render_fns: code.static_render_fns,
        errors: report.errors,
        tips: report.tips,
        warnings: report.warnings,
        ast,
        marks: code.marks,
    }
}
