//! Getting users' code into the engine: scripts, `eval`, and modules.

mod component;
mod coverage;
mod decorators;
mod deferred;
mod dynamic;
mod folders;
mod helpers;
mod inputs;
mod interop;
mod jsx;
mod module_object;
mod registry;
mod sources;

use boa_engine::Context;

pub use crate::node::{has_module as is_node_module, register_inert_modules};
pub use coverage::coverage;
pub use deferred::defer_functions;
pub use inputs::inputs;
pub(crate) use inputs::note_input;
pub use interop::default_export;
pub use module_object::extend_require;
pub use registry::{
    Registry, add_source, configure, eval_module, forget, is_loaded, load, load_file, load_main, loader, named_modules,
    precompile, register_builtin, require, require_actual, require_builtin, reset, resolve, run_file, set_require_hook,
    swap_registry,
};
pub(crate) use sources::{code_frame, compile_script, explain, locate_reference};
pub use sources::{eval_render_code, locate, template_source};
pub use vuelet_loader::{Config, Instrument, Location, Resolved, Target, Transform};

pub(crate) fn install(cx: &mut Context) {
    dynamic::install(cx);
    register_builtin(cx, "vuelet:empty", |cx| Ok(crate::js::object(cx).into()));
    crate::node::install(cx);
}
