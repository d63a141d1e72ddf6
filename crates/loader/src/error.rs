//! What goes wrong in finding, reading and transforming a file.

use std::path::PathBuf;

use crate::Location;

/// A module that cannot be loaded. An `importer` is given from the project's root.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    #[error(transparent)]
    Syntax(#[from] Box<SyntaxError>),
    #[error("Cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("Cannot find module '{specifier}' from '{importer}'{}", cause.as_ref().map_or(String::new(), |it| format!(": {it}")))]
    NotFound { specifier: String, importer: String, cause: Option<String> },
    #[error(
        "Could not locate module {specifier} mapped as:\n{mapped}.\n\nThe moduleNameMapper entry /{pattern}/ matched it in '{importer}'."
    )]
    MappedNotFound { specifier: String, importer: String, pattern: String, mapped: String },
    #[error("Node's module '{specifier}', which '{importer}' asks for, is not available in vuelet")]
    Unavailable { specifier: String, importer: String },
    #[error("'{importer}' asks for '{specifier}', which is outside the project and its packages")]
    Outside { specifier: String, importer: String },
    #[error("The transformer failed on '{path}': {cause}")]
    Transformer { path: String, cause: String },
    #[error("This project has Vue {0} installed, and vuelet runs Vue 2 only")]
    NotVue2(String),
    #[error("/{pattern}/ is not a regular expression: {cause}")]
    Pattern { pattern: String, cause: String },
}

impl From<SyntaxError> for Error {
    fn from(error: SyntaxError) -> Self {
        Self::Syntax(Box::new(error))
    }
}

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
