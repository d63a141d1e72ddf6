//! What goes wrong in a source file.

use crate::Location;

/// A file that cannot be turned into code, with the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{location}: {message}\n\n{frame}")]
pub struct SyntaxError {
    /// Where the fault is.
    pub location: Location,
    /// What the fault is.
    pub message: String,
    /// The lines around the fault.
    pub frame: String,
}

/// A fault at an offset of the text that a step was reading.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) offset: u32,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) fn new(offset: u32, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }
}
