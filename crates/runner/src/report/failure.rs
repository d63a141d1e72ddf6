//! A file's failures as text: title, message, code frame and stack.

use std::path::Path;

use console::style;
use vuelet_testing::{Failure, Position, TestResult};

use super::{FileReport, indent};

/// Empty if nothing failed.
pub(super) fn failures(file: &FileReport, root: &Path) -> String {
    let of_tests = file.result.tests.iter().flat_map(|test| {
        let title = title(test);
        test.failures.iter().map(move |failure| describe(&title, failure, root))
    });
    let of_file = file.result.errors.iter().map(|failure| describe("Test suite failed to run", failure, root));
    of_tests.chain(of_file).collect::<Vec<_>>().join("\n")
}

pub(super) fn title(test: &TestResult) -> String {
    test.ancestor_titles.iter().chain([&test.title]).cloned().collect::<Vec<_>>().join(" › ")
}

pub(super) fn describe(title: &str, failure: &Failure, root: &Path) -> String {
    let message = failure.message.strip_prefix("Error: ").unwrap_or(&failure.message);
    let mut text = format!("  {}\n\n{}", style(format!("● {title}")).red().bold(), indent(message.trim_end(), 4));
    if let Some(frame) = failure.position.as_ref().and_then(code_frame) {
        text += &format!("\n{}", indent(&frame, 4));
    }
    if !failure.stack.trim().is_empty() {
        text += &format!("\n{}", stack(&failure.stack, root));
    }
    text
}

/// Stack frames with paths from the root.
pub(super) fn stack(frames: &str, root: &Path) -> String {
    let root = format!("{}/", root.display());
    frames.lines().map(|frame| format!("      {}\n", style(frame.trim().replace(&root, "")).dim())).collect()
}

fn code_frame(position: &Position) -> Option<String> {
    let source = std::fs::read_to_string(&position.file).ok()?;
    Some(vuelet_loader::code_frame(&source, position.line, position.column)).filter(|frame| !frame.is_empty())
}
