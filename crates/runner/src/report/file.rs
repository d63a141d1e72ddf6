//! The parts of one file's report.

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use console::{Style, style};
use vuelet_testing::{SnapshotSummary, Status, TestResult};

use super::{FileReport, count, failure, indent, short_path};

/// A file that takes longer has its time shown.
const SLOW: Duration = Duration::from_secs(5);

/// A word on a coloured ground, such as `PASS`.
pub(super) fn badge(word: &str, color: Style) -> String {
    if console::colors_enabled() {
        color.reverse().bold().apply_to(format!(" {word} ")).to_string()
    } else {
        word.into()
    }
}

pub(super) fn header(file: &FileReport, root: &Path) -> String {
    let verdict = if file.failed() { badge("FAIL", Style::new().red()) } else { badge("PASS", Style::new().green()) };
    let time = if file.duration > SLOW { format!(" ({:.3} s)", file.duration.as_secs_f64()) } else { String::new() };
    format!("{verdict} {}{time}\n", short_path(&file.path, root))
}

pub(super) fn console(file: &FileReport, root: &Path) -> String {
    let mut text = String::new();
    for entry in &file.console {
        let color = match entry.kind.as_str() {
            "warn" => Style::new().yellow(),
            "error" | "assert" => Style::new().red(),
            _ => Style::new(),
        };
        let (kind, message) = (style(format!("console.{}", entry.kind)).dim(), indent(entry.message.trim_end(), 6));
        let _ = writeln!(text, "    {kind}\n{}", color.apply_to(message));
        if let Some(caller) = entry.origin.lines().next() {
            let _ = writeln!(text, "{}", failure::stack(caller, root));
        }
    }
    if text.is_empty() { text } else { format!("  {}\n\n{text}", style("● Console").bold()) }
}

/// The errors of attempts that were retried.
pub(super) fn retries(file: &FileReport, root: &Path) -> String {
    let attempts = file.result.tests.iter().flat_map(|test| test.retry_reasons.iter().map(move |it| (test, it)));
    attempts
        .map(|(test, reason)| failure::describe(&format!("{} (retried)", test.full_name()), reason, root) + "\n")
        .collect()
}

/// Every test under its `describe` blocks: a block's own tests first, those that ran before those that did not.
pub(super) fn test_tree(tests: Vec<&TestResult>, depth: usize, text: &mut String) {
    let (mut own, nested): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| test.ancestor_titles.len() == depth);
    own.sort_by_key(|test| (test.status == Status::Todo, test.status == Status::Pending));
    let margin = "  ".repeat(depth + 1);
    for test in own {
        let (mark, prefix) = match test.status {
            Status::Passed => (style("✓").green(), ""),
            Status::Failed => (style("✕").red(), ""),
            Status::Pending => (style("○").yellow(), "skipped "),
            Status::Todo => (style("✎").magenta(), "todo "),
        };
        let time = test.duration.filter(|&ms| ms > 0).map(|ms| format!(" ({ms} ms)")).unwrap_or_default();
        let _ = writeln!(text, "{margin}{mark} {}", style(format!("{prefix}{}{time}", test.title)).dim());
    }
    let mut blocks: indexmap::IndexMap<&str, Vec<&TestResult>> = indexmap::IndexMap::new();
    for test in nested {
        blocks.entry(&test.ancestor_titles[depth]).or_default().push(test);
    }
    for (title, tests) in blocks {
        let _ = writeln!(text, "{margin}{title}");
        test_tree(tests, depth + 1, text);
    }
}

pub(super) fn snapshots(snapshots: &SnapshotSummary, updating: bool) -> String {
    let (green, unused) = (Style::new().green(), snapshots.unchecked_keys.len());
    let lines = [
        (snapshots.added as usize, "written", green.clone()),
        (snapshots.updated as usize, "updated", green.clone()),
        (snapshots.unmatched as usize, "failed", Style::new().red()),
        if updating { (unused, "removed", green) } else { (unused, "obsolete", Style::new().yellow()) },
    ];
    let mut text = String::new();
    for (number, what, color) in lines.into_iter().filter(|(number, ..)| *number > 0) {
        let _ = writeln!(text, "{}", color.bold().apply_to(format!(" › {} {what}.", count(number, "snapshot"))));
    }
    for key in &snapshots.unchecked_keys {
        let _ = writeln!(text, "   • {key}");
    }
    if snapshots.file_deleted {
        text.push_str(" › snapshot file removed.\n");
    }
    text
}
