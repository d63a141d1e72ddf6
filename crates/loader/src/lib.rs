//! Module resolution and source transforms for vuelet.
//!
//! A file goes through a chain of steps, each from text to text, and ends as [`Code`] that Boa can run.

mod code;
mod config;
mod coverage;
mod env;
mod error;
mod explain;
pub mod helper;
mod loader;
mod mend;
mod resolve;
mod script;
mod sfc;
mod styles;
mod syntax;
mod text;
mod transform;

pub use code::Code;
pub use config::{Config, Instrument, Transform};
pub use coverage::{BranchCount, BranchKind, Count, Coverage, FileCoverage, FunctionCount, Place, Point};
pub use error::{Error, SyntaxError};
pub use loader::{Loader, Module, without_query};
pub use resolve::{Resolved, Target};
pub use script::{function, generated_script, script};
pub use text::{Location, code_frame};
pub use transform::{Program, is_module};

/// A module that a file asks for by a name written out in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The name as written.
    pub specifier: String,
    /// Whether it is asked for outside any function, and so as the file loads.
    pub eager: bool,
}

pub mod render;
