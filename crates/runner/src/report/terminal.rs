//! The report that a person reads: each file as it ends, then the totals. A terminal also shows what is running.

use std::path::{Path, PathBuf};

use console::{Style, style};
use indicatif::{ProgressBar, ProgressStyle};

use super::{FileReport, Reporter, Run, failure, file, short_path, show, summary};
use crate::config::Settings;
use crate::{Error, Options};

/// With more files than this, failures have scrolled away by the end, and are shown again.
const FILES_IN_VIEW: usize = 20;

pub(super) struct Terminal {
    root: PathBuf,
    shows_files: bool,
    verbose: bool,
    updates_snapshots: bool,
    /// The last line, which says what was selected.
    closing: String,
    /// Draws nothing unless standard error is a terminal.
    status: ProgressBar,
}

impl Terminal {
    pub(super) fn new(options: &Options, settings: &Settings, root: &Path, files: usize) -> Self {
        let mut closing = "Ran all test suites".to_owned();
        if let Some(related) = &options.related {
            closing += &format!(" related to {}", related.describe());
        } else if !options.patterns.is_empty() {
            closing += &format!(" matching /{}/i", options.patterns.join("|"));
        }
        if let Some(pattern) = &settings.test_name_pattern {
            closing += &format!(" with tests matching \"{pattern}\"");
        }
        let style =
            ProgressStyle::with_template("{msg}{bar:40.green/dim}").unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            root: root.to_owned(),
            shows_files: settings.reporters.files,
            verbose: settings.verbose.unwrap_or(files == 1 && !settings.silent),
            updates_snapshots: settings.update_snapshot,
            closing,
            status: ProgressBar::new(files as u64).with_style(style),
        }
    }
}

impl Reporter for Terminal {
    fn progress(&mut self, running: &[&Path], run: &Run) {
        if self.status.is_hidden() {
            return;
        }
        let runs = file::badge("RUNS", Style::new().yellow());
        let lines: String = running.iter().map(|path| format!("{runs} {}\n", short_path(path, &self.root))).collect();
        self.status.set_position(run.files.len() as u64);
        self.status.set_message(format!("\n{lines}\n{}{}", summary::counts(run), summary::time(run)));
    }

    fn file(&mut self, report: &FileReport) {
        if report.skipped() || !self.shows_files {
            return;
        }
        let mut text = file::header(report, &self.root);
        if self.verbose && !report.result.tests.is_empty() {
            file::test_tree(report.result.tests.iter().collect(), 0, &mut text);
            text.push('\n');
        }
        text += &file::console(report, &self.root);
        text += &file::retries(report, &self.root);
        if report.failed() {
            text += &(failure::failures(report, &self.root) + "\n");
        }
        text += &file::snapshots(&report.result.snapshot, self.updates_snapshots);
        self.status.suspend(|| show(&text));
    }

    fn stop(&mut self) {
        self.status.finish_and_clear();
    }

    fn finish(&mut self, run: &Run) -> Result<(), Error> {
        if run.expected_files == 0 {
            return Ok(());
        }
        let mut text = if self.verbose { String::new() } else { "\n".to_owned() };
        if run.suites.failed > 0 && run.expected_files > FILES_IN_VIEW {
            text += &format!("{}\n", style("Summary of all failing tests").bold());
            for report in run.files.iter().filter(|report| report.failed()) {
                text += &format!("{}{}\n", file::header(report, &self.root), failure::failures(report, &self.root));
            }
        }
        text += &summary::snapshot_changes(run, &self.root);
        text += &[summary::counts(run), summary::snapshot_counts(run), summary::time(run)].concat();
        show(&format!("{text}{}\n", style(format!("{}.", self.closing)).dim()));
        Ok(())
    }
}
