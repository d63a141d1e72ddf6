//! Running compiled templates: their helpers, and the plan that spares them the engine.

mod block;
mod closure;
mod compile;
mod eval;
mod helpers;
mod lists;
mod nodes;
mod program;
mod reuse;
mod template;

pub(crate) use closure::Closure;
pub(crate) use compile::{CompiledTemplates, compile, compile_for_instance, compile_to_functions, template_module};
pub(crate) use helpers::{CREATE_EMPTY_RENDER, install_helpers};
pub(crate) use reuse::{Origin, Previous};
pub(crate) use template::Template;
