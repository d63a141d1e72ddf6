//! Module resolution and source transforms for vuelet.
//!
//! A file goes through a chain of steps, each from text to text, and ends as [`Code`] that Boa can run.

mod code;
mod error;
mod explain;
pub mod helper;
mod mend;
mod script;
mod syntax;
mod text;

pub use code::Code;
pub use error::SyntaxError;
pub use script::{function, generated_script, script};
pub use text::Location;

/// A module that a file asks for by a name written out in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The name as written.
    pub specifier: String,
    /// Whether it is asked for outside any function, and so as the file loads.
    pub eager: bool,
}

pub mod render;
