//! Failures that scripts see as a `DOMException`.

/// The name and message of a `DOMException`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {message}")]
pub struct DomError {
    /// The exception's name, such as `HierarchyRequestError`.
    pub name: &'static str,
    /// What went wrong.
    pub message: String,
}

/// The result of a checked DOM operation.
pub type DomResult<T> = Result<T, DomError>;

impl DomError {
    /// An error with the given `DOMException` name.
    pub fn new(name: &'static str, message: impl Into<String>) -> Self {
        Self { name, message: message.into() }
    }

    pub(crate) fn hierarchy(message: impl Into<String>) -> Self {
        Self::new("HierarchyRequestError", message)
    }
}
