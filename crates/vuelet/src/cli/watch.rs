//! `render --watch`. Each render is a process of its own, so that the limits end a render and not the watching.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::Command;

use console::{Term, style};
use vuelet_engine::modules::Config;
use vuelet_runner::Watcher;

use super::{Status, report_error};

/// Repeats the command without `--watch` whenever the project of `file`, or one of the `others` files, changes.
pub(super) fn repeat<'a>(file: &Path, others: impl Iterator<Item = &'a Path>) -> Status {
    let root = Config::for_entry(file).root;
    let outside: Vec<_> = others.filter_map(|it| it.canonicalize().ok()).filter(|it| !it.starts_with(&root)).collect();
    let folders: Vec<&Path> = outside.iter().filter_map(|it| it.parent()).chain([root.as_path()]).collect();
    match watch(&folders) {
        Ok(status) => status,
        Err(error) => {
            report_error(error);
            Status::BadInput
        }
    }
}

fn watch(folders: &[&Path]) -> Result<Status, Box<dyn std::error::Error>> {
    // SAFETY: the command has started no thread.
    let mut watcher = unsafe { Watcher::start(folders) }?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1).filter(|argument| argument != "--watch"));
    if console::colors_enabled_stderr() {
        command.env("CLICOLOR_FORCE", "1");
    }
    let mut last = None;
    loop {
        let output = command.output()?;
        // Printing the same again could never end where the output goes to a watched file.
        if last.as_ref() != Some(&output) {
            if io::stdout().is_terminal() {
                Term::stdout().clear_screen()?;
            }
            if io::stdout().write_all(&output.stdout).is_err() {
                return Ok(Status::Success);
            }
            io::stderr().write_all(&output.stderr)?;
            if last.is_none() && output.status.code() == Some(Status::BadInput as i32) {
                return Ok(Status::BadInput);
            }
            writeln!(io::stderr(), "{}", style("Watching for changes. Press Ctrl-C to stop.").dim().for_stderr())?;
            last = Some(output);
        }
        watcher.wait()?;
    }
}
