//! Why a call failed, and where.

use std::fmt;
use std::path::PathBuf;

use boa_engine::{Context, JsError, JsValue};
use vuelet_engine::js;

/// A place in a user's file. Lines and columns count from 1.
pub use vuelet_engine::modules::Location as Position;

/// The result of a call into a page.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
///
/// ```
/// use vuelet::{Error, Options, Page};
///
/// let page = Page::new(Options::new().source("main.js", "const user = {};\nuser.save();"))?;
/// let Err(Error::Script(errors)) = page.run("main.js") else { panic!("it throws") };
/// assert_eq!(errors[0].message, "TypeError: user.save is not a function");
/// assert_eq!(errors[0].position.as_ref().map(|position| position.line), Some(2));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The app's code failed, once or more; the list is never empty. The page can still be used.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))]
    Script(Vec<ScriptError>),
    /// A file that was asked for, or that a page's `<script>` names, cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A page has a script from the network, and no [`local_script`](crate::Options::local_script) stands for it.
    #[error("{position}: the script {url} is remote, and scripts have no network access")]
    RemoteScript {
        /// The script's `src`.
        url: String,
        /// Where the page names it.
        position: Position,
    },
    /// No element matches this selector.
    #[error("no element matches {0}")]
    NoMatch(String),
    /// A value cannot be converted to or from JSON.
    #[error("cannot convert the data: {0}")]
    Data(#[from] serde_json::Error),
    /// An option, an argument or the project's set-up is not valid.
    #[error("{0}")]
    Invalid(String),
    /// A function that a script had called tried to use the script's page.
    #[error("the page is running a script")]
    Busy,
}

/// Something that went wrong in the app's code, and that the app did not handle.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// How it came to light.
    pub kind: ScriptErrorKind,
    /// Its name and message, such as `TypeError: save is not a function`.
    pub message: String,
    /// Where it arose: the innermost place that is not in a package, if there is one.
    pub position: Option<Position>,
    /// The message with a code frame, the stack and the component trace. This is what `Display` writes.
    pub report: String,
}

/// How a [`ScriptError`] came to light.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScriptErrorKind {
    /// A script, timer or listener threw, or a file did not parse.
    Exception,
    /// A promise was rejected with no handler.
    Rejection,
    /// Vue caught it in a render, hook, watcher or handler, and no `errorCaptured` or `errorHandler` took it.
    Vue,
    /// A template that was compiled at run time has an error.
    Template,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl std::error::Error for ScriptError {}

impl ScriptError {
    pub(crate) fn thrown(kind: ScriptErrorKind, error: JsError, cx: &mut Context) -> Self {
        let report = vuelet_engine::describe_error(cx, &error);
        let value = js::error_value(error, cx);
        let message = js::to_text(&value, cx).unwrap_or_else(|_| report.clone());
        let position = syntax_position(&message).or_else(|| stack_position(&value, cx));
        Self { kind, message, position, report }
    }

    pub(crate) fn template(message: String) -> Self {
        Self { kind: ScriptErrorKind::Template, report: message.clone(), message, position: None }
    }
}

fn stack_position(error: &JsValue, cx: &mut Context) -> Option<Position> {
    let frames = vuelet_engine::error_frames(error, cx);
    vuelet_engine::Frame::to_blame(&frames).map(|frame| frame.location.clone())
}

/// A file that does not parse is named in the message, `SyntaxError: file:line:column: cause`, and not on the stack.
fn syntax_position(message: &str) -> Option<Position> {
    let text = message.strip_prefix("SyntaxError: ")?.lines().next()?;
    text.match_indices(": ").find_map(|(end, _)| {
        let (rest, column) = text[..end].rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        Some(Position { file: file.to_owned(), line: line.parse().ok()?, column: column.parse().ok()? })
    })
}
