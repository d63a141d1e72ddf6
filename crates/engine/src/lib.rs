//! The JavaScript engine of vuelet: Boa, mended, with modules and an event loop.

pub mod console;
mod context;
mod errors;
pub mod event_loop;
mod heap;
mod intl;
pub mod js;
mod mends;
pub mod modules;
mod node;

pub use context::{Options, eval_script, new_context, with_large_stack};
pub use errors::uncaught::{Uncaught, UncaughtKind, report_uncaught, set_uncaught_hook, take_uncaught};
pub use errors::{Frame, current_frames, describe_error, error_frames};
pub use heap::reserve_heap;
pub use mends::reseed_random;
