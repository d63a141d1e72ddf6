//! The JavaScript engine of vuelet: Boa, mended, with modules and an event loop.

pub mod console;
mod context;
pub mod event_loop;
pub mod js;
pub mod modules;
mod uncaught;

pub use context::{Options, eval_script, new_context, with_large_stack};
pub use uncaught::{Uncaught, UncaughtKind, describe_error, report_uncaught, set_uncaught_hook, take_uncaught};
