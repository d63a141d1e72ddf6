//! Reporters, and the results that they are shown.

mod failure;
mod file;
mod github;
mod json;
mod junit;
mod results;
mod summary;
mod terminal;

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use console::style;

pub(crate) use results::{FileReport, Observed, Run};

use crate::config::{Project, Settings};
use crate::discover::Files;
use crate::{Error, Options};

/// Something that follows a run.
pub(crate) trait Reporter {
    /// Called whenever a file starts, and several times a second.
    fn progress(&mut self, _running: &[&Path], _run: &Run) {}

    /// A file has its verdict.
    fn file(&mut self, _file: &FileReport) {}

    /// No more files will run. Coverage may be printed next.
    fn stop(&mut self) {}

    /// The run is over.
    fn finish(&mut self, run: &Run) -> Result<(), Error>;
}

pub(crate) fn reporters(options: &Options, settings: &Settings, root: &Path, files: usize) -> Vec<Box<dyn Reporter>> {
    let (mut reporters, chosen): (Vec<Box<dyn Reporter>>, _) = (Vec::new(), &settings.reporters);
    if chosen.totals {
        reporters.push(Box::new(terminal::Terminal::new(options, settings, root, files)));
    }
    if chosen.annotations {
        reporters.push(Box::new(github::Annotations { root: root.to_owned() }));
    }
    if let Some(options) = chosen.junit.clone() {
        reporters.push(Box::new(junit::Junit { options, base: std::env::current_dir().unwrap_or_default() }));
    }
    if options.json {
        reporters.push(Box::new(json::Json { root: root.to_owned(), output: options.output_file.clone() }));
    }
    reporters
}

/// Reports go to standard error, as Jest's do, so that stream decides on colours unless the user does.
pub(crate) fn choose_colors(forced: Option<bool>) {
    let by_variable = std::env::var("FORCE_COLOR").ok().map(|level| level != "0" && level != "false");
    console::set_colors_enabled(forced.or(by_variable).unwrap_or_else(console::colors_enabled_stderr));
}

/// Writes to standard error. A reader that went away is no reason to stop the tests.
pub(crate) fn show(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

pub(crate) fn print(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}

/// Writes a report, and makes its folder if need be.
pub(crate) fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(path, text));
    written.map_err(|cause| Error::file(path, cause))
}

pub(crate) fn warnings(warnings: &[String]) {
    for warning in warnings {
        show(&format!("{} {warning}\n", style("warning:").yellow().bold()));
    }
}

pub(crate) fn list<'a>(tests: impl Iterator<Item = &'a PathBuf>, as_json: bool) {
    let mut paths: Vec<_> = tests.map(|path| path.to_string_lossy()).collect();
    paths.sort();
    match as_json {
        true => print(&format!("{}\n", serde_json::json!(paths))),
        false => paths.iter().for_each(|path| print(&format!("{path}\n"))),
    }
}

pub(crate) fn no_tests<'a>(searched: impl Iterator<Item = (&'a Project, &'a Files)>, options: &Options, passes: bool) {
    let heading = match &options.related {
        Some(related) => format!("No tests found related to {}.", related.describe()),
        None if options.watch => "No tests found".to_owned(),
        None => format!("No tests found, exiting with code {}", u8::from(!passes)),
    };
    let mut text = format!("{}\n", style(heading).bold());
    if !passes {
        text.push_str("Run with `--passWithNoTests` to exit with code 0\n");
        for (project, files) in searched {
            let _ = writeln!(text, "In {}\n  {} checked.", project.root().display(), count(files.checked, "file"));
            let _ =
                writeln!(text, "  {} - {} found", project.search.description, count(files.tests.len(), "test file"));
        }
        if !options.patterns.is_empty() {
            let _ = writeln!(text, "Pattern: {} - 0 matches", options.patterns.join("|"));
        }
    }
    if options.json { show(&text) } else { print(&text) }
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A path below `root`, with its folder dimmed.
pub(crate) fn short_path(path: &Path, root: &Path) -> String {
    let path = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
    let (folder, name) = path.rsplit_once('/').unwrap_or((".", &path));
    format!("{}{}", style(format!("{folder}/")).dim(), style(name).bold())
}

/// Each line of `text` that holds anything, indented, and a line break after the last.
fn indent(text: &str, width: usize) -> String {
    text.split('\n').map(|line| format!("{:1$}{line}\n", "", if line.is_empty() { 0 } else { width })).collect()
}
