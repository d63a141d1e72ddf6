//! The outcome of each file, and the totals of a run.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use vuelet_testing::{ConsoleEntry, FileResult, SnapshotSummary, Status};

pub(crate) struct FileReport {
    pub(crate) path: PathBuf,
    pub(crate) result: FileResult,
    pub(crate) console: Vec<ConsoleEntry>,
    pub(crate) start: SystemTime,
    pub(crate) duration: Duration,
    pub(crate) observed: Observed,
}

/// What a test file did to other files. Each part is empty unless the run needs it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Observed {
    /// The files that it loaded or read.
    pub(crate) inputs: Vec<PathBuf>,
    /// The coverage counters of those that have any.
    pub(crate) counts: Vec<(PathBuf, Vec<u32>)>,
}

impl FileReport {
    pub(crate) fn tests(&self, status: Status) -> usize {
        self.result.tests.iter().filter(|test| test.status == status).count()
    }

    pub(crate) fn failed(&self) -> bool {
        !self.result.errors.is_empty() || self.tests(Status::Failed) > 0
    }

    pub(crate) fn skipped(&self) -> bool {
        !self.failed() && !self.result.tests.is_empty() && self.tests(Status::Pending) == self.result.tests.len()
    }
}

/// Files or tests, by verdict.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) failed: usize,
    pub(crate) skipped: usize,
    pub(crate) todo: usize,
    pub(crate) passed: usize,
}

impl Tally {
    pub(crate) fn total(self) -> usize {
        self.failed + self.skipped + self.todo + self.passed
    }
}

/// A number of snapshots, and of the files that they are in.
#[derive(Clone, Copy)]
pub(crate) struct Snapshots {
    pub(crate) count: usize,
    pub(crate) files: usize,
}

pub(crate) struct Run {
    pub(crate) start: SystemTime,
    pub(crate) expected_files: usize,
    /// In the order that they finished.
    pub(crate) files: Vec<FileReport>,
    pub(crate) suites: Tally,
    pub(crate) tests: Tally,
    /// Snapshot files without a test file: obsolete, or removed if the run updates snapshots.
    pub(crate) orphan_snapshots: Vec<PathBuf>,
    pub(crate) updates_snapshots: bool,
    /// Whether it passes with no test file.
    pub(crate) may_be_empty: bool,
    pub(crate) missed_threshold: bool,
    /// Istanbul's JSON, if `--json` is to hold it.
    pub(crate) coverage: Option<serde_json::Value>,
}

impl Run {
    /// The files in the order of their paths, which unlike that of finishing is the same in every run.
    pub(crate) fn sorted_files(&self) -> Vec<&FileReport> {
        let mut files: Vec<&FileReport> = self.files.iter().collect();
        files.sort_by_key(|file| &file.path);
        files
    }

    pub(crate) fn start() -> Self {
        Self {
            start: SystemTime::now(),
            expected_files: 0,
            files: Vec::new(),
            suites: Tally::default(),
            tests: Tally::default(),
            orphan_snapshots: Vec::new(),
            updates_snapshots: false,
            may_be_empty: false,
            missed_threshold: false,
            coverage: None,
        }
    }

    pub(crate) fn add(&mut self, file: FileReport) {
        self.tests.failed += file.tests(Status::Failed);
        self.tests.skipped += file.tests(Status::Pending);
        self.tests.todo += file.tests(Status::Todo);
        self.tests.passed += file.tests(Status::Passed);
        match (file.failed(), file.skipped()) {
            (true, _) => self.suites.failed += 1,
            (_, true) => self.suites.skipped += 1,
            _ => self.suites.passed += 1,
        }
        self.files.push(file);
    }

    pub(crate) fn has_reached(&self, failed_tests: Option<usize>) -> bool {
        failed_tests.is_some_and(|limit| self.tests.failed >= limit)
    }

    pub(crate) fn snapshots(&self, which: fn(&SnapshotSummary) -> u32) -> Snapshots {
        let counts = self.files.iter().map(|file| which(&file.result.snapshot) as usize).filter(|&count| count > 0);
        Snapshots { count: counts.clone().sum(), files: counts.count() }
    }

    pub(crate) fn obsolete_snapshots(&self) -> Snapshots {
        self.snapshots(|snapshots| snapshots.unchecked_keys.len() as u32)
    }

    pub(crate) fn obsolete_files(&self) -> usize {
        self.orphan_snapshots.len() + self.snapshots(|snapshots| snapshots.file_deleted.into()).count
    }

    pub(crate) fn checked_snapshots(&self) -> usize {
        self.snapshots(|it| it.added + it.matched + it.unmatched + it.updated).count
    }

    /// As under Jest, a snapshot that no test asks for fails the run.
    pub(crate) fn snapshots_failed(&self) -> bool {
        let wrong = self.obsolete_snapshots().count + self.obsolete_files() + self.snapshots(|it| it.unmatched).count;
        !self.updates_snapshots && wrong > 0
    }

    pub(crate) fn succeeded(&self) -> bool {
        self.suites.failed == 0
            && self.files.len() == self.expected_files
            && (self.may_be_empty || !self.files.is_empty())
            && !self.snapshots_failed()
            && !self.missed_threshold
    }
}
