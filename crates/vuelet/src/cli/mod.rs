//! The commands, a module each, and how they report.

pub(crate) mod compile;
pub(crate) mod limits;
pub(crate) mod render;
pub(crate) mod run;
mod session;
pub(crate) mod test;
mod watch;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use console::{Color, style};

/// How a command ended, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Success,
    /// The user's code failed.
    Failure,
    /// The call was wrong, or a file could not be read or written.
    BadInput,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Prints a line. A reader that has seen enough and left, as `head` does, is no fault.
pub(crate) fn print(text: impl Display) -> Status {
    match io::stdout().write_all(format!("{text}\n").as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            report_error(format_args!("cannot write the output: {error}"));
            Status::BadInput
        }
        _ => Status::Success,
    }
}

fn report_error(message: impl Display) {
    report("error", Color::Red, message);
}

fn report(label: &str, color: Color, message: impl Display) {
    _ = writeln!(io::stderr(), "{}: {message}", style(label).fg(color).bold().for_stderr());
}
