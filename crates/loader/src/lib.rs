//! Module resolution and source transforms for vuelet.
//!
//! A file goes through a chain of steps, each from text to text, and ends as [`Code`] that Boa can run.

mod code;
mod config;
mod coverage;
mod defer;
mod env;
mod error;
mod explain;
pub mod helper;
mod loader;
mod mend;
pub mod render;
mod resolve;
mod script;
mod sfc;
mod styles;
mod syntax;
mod text;
mod transform;

pub use code::Code;
pub use config::{Config, Instrument, Transform, Transformer};
pub use coverage::{BranchCount, BranchKind, Count, Coverage, FileCoverage, FunctionCount, Place, Point};
pub use defer::{Capture, Deferred, Signature};
pub use error::{Error, SyntaxError};
pub use loader::{Loader, Module, without_query};
pub use resolve::{Resolved, Target, normalize};
pub use script::{function, generated_script, script};
pub use text::{Location, code_frame};
pub use transform::{Program, is_module};

/// A module that a file asks for by a name written out in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The name as written.
    pub specifier: String,
    /// When it is asked for.
    pub when: When,
}

/// When a file asks for a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// Before any code of its own runs.
    First,
    /// Outside any function, and so as it loads.
    Loading,
    /// Perhaps, and at any time.
    Later,
    /// Never: it mocks the module with a factory.
    Replaced,
}
