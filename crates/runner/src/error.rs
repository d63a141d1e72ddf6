//! What stops a run before, or apart from, its tests.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A wrong call, a configuration that cannot be used, or a failure of the system.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read, understood or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// An option has a wrong value, or one that would change results in a way that vuelet cannot follow.
    #[error("option `{name}`: {problem}")]
    Option {
        /// The option, as the configuration spells it.
        name: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The system refused to tell of changes.
    #[error("cannot watch files: {0}")]
    Watch(String),
    /// The system refused a process or a pipe.
    #[error("cannot run workers: {0}")]
    Workers(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn option(name: &str, problem: impl Display) -> Self {
        Self::Option { name: name.to_owned(), problem: problem.to_string() }
    }
}
