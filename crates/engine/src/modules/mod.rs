//! Getting users' code into the engine: scripts, `eval`, and modules.

mod dynamic;
mod helpers;
mod sources;

use boa_engine::Context;

pub use sources::{code_frame, compile_script, explain, locate};
pub use vuelet_loader::Location;

pub(crate) fn install(cx: &mut Context) {
    dynamic::install(cx);
}
