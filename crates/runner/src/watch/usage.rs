//! What watch mode says between runs.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};

use console::style;

use crate::report::{count, short_path, show};
use crate::{Options, Related};

/// How many of a list of files are named.
pub(super) const MAX_NAMED: usize = 5;

pub(super) fn clear_screen() {
    show(if stderr().is_terminal() { "\x1b[2J\x1b[3J\x1b[H" } else { "\n" });
}

pub(super) fn keys(options: &Options, snapshots_failed: bool) -> String {
    let mut filters: Vec<String> = options.patterns.iter().map(|pattern| format!("filename /{pattern}/")).collect();
    filters
        .extend(options.overrides.get("testNamePattern").and_then(|it| Some(format!("test name /{}/", it.as_str()?))));
    let keys = [
        (!filters.is_empty(), "c", "clear filters"),
        (true, "a", "run all tests"),
        (true, "f", if options.only_failures { "quit \"only failed tests\" mode" } else { "run only failed tests" }),
        (!matches!(options.related, Some(Related::Uncommitted)), "o", "only run tests related to changed files"),
        (true, "p", "filter by a filename regex pattern"),
        (true, "t", "filter by a test name regex pattern"),
        (snapshots_failed, "u", "update failing snapshots"),
        (true, "q", "quit watch mode"),
        (true, "Enter", "trigger a test run"),
    ];
    let mut text = String::new();
    if !filters.is_empty() {
        let _ = writeln!(text, "\n{} {}", style("Active Filters:").bold(), style(filters.join(", ")).yellow());
    }
    let _ = writeln!(text, "\n{}", style("Watch Usage").bold());
    for (_, key, action) in keys.into_iter().filter(|(applies, ..)| *applies) {
        let _ = writeln!(text, "{} {key} {}", style(" › Press").dim(), style(format!("to {action}.")).dim());
    }
    text
}

pub(super) fn hint() -> String {
    format!("\n{} {} w {}\n", style("Watch Usage:").bold(), style("Press").dim(), style("to show more.").dim())
}

pub(super) fn prompt(subject: &str) -> String {
    let help =
        style(format!(" › Press Esc to exit pattern mode.\n › Press Enter to filter by a {subject} regex pattern."));
    format!("{}\n{}\n\n pattern › ", style("Pattern Mode Usage").bold(), help.dim())
}

/// A run of the affected files alone must not make the suite look green.
pub(super) fn still_failing(files: &BTreeSet<PathBuf>, root: &Path) -> String {
    if files.is_empty() {
        return String::new();
    }
    let heading = format!("Still failing from earlier runs: {}", count(files.len(), "file"));
    let names: String = files.iter().take(MAX_NAMED).map(|file| format!("  {}\n", short_path(file, root))).collect();
    format!("\n{}\n{names}", style(heading).red().bold())
}
