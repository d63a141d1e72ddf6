//! `--json`: the results in Jest's format.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use vuelet_testing::{Failure, Status, TestResult};

use super::{FileReport, Reporter, Run, failure, print, show, write_file};
use crate::Error;

pub(super) struct Json {
    pub(super) root: PathBuf,
    /// Standard output if there is none.
    pub(super) output: Option<PathBuf>,
}

impl Reporter for Json {
    fn finish(&mut self, run: &Run) -> Result<(), Error> {
        let mut results = results(run, &self.root);
        if let Some(coverage) = &run.coverage {
            results["coverageMap"] = coverage.clone();
        }
        let text = format!("{results}\n");
        let Some(path) = &self.output else {
            print(&text);
            return Ok(());
        };
        write_file(path, &text)?;
        show(&format!("Test results written to: {}\n", path.display()));
        Ok(())
    }
}

fn results(run: &Run, root: &Path) -> Value {
    let files = run.sorted_files();
    let (added, unmatched, updated) =
        (run.snapshots(|it| it.added), run.snapshots(|it| it.unmatched), run.snapshots(|it| it.updated));
    let unchecked: Vec<Value> =
        (files.iter().map(|file| (file.path.to_string_lossy(), &file.result.snapshot.unchecked_keys)))
            .filter(|(_, keys)| !keys.is_empty())
            .map(|(path, keys)| json!({ "filePath": path, "keys": keys }))
            .collect();
    json!({
        "numFailedTestSuites": run.suites.failed,
        "numFailedTests": run.tests.failed,
        "numPassedTestSuites": run.suites.passed,
        "numPassedTests": run.tests.passed,
        "numPendingTestSuites": run.suites.skipped,
        "numPendingTests": run.tests.skipped,
        "numRuntimeErrorTestSuites": files.iter().filter(|file| !file.result.errors.is_empty()).count(),
        "numTodoTests": run.tests.todo,
        "numTotalTestSuites": run.expected_files,
        "numTotalTests": run.tests.total(),
        "openHandles": [],
        "snapshot": {
            "added": added.count,
            "didUpdate": run.updates_snapshots,
            "failure": run.snapshots_failed(),
            "filesAdded": added.files,
            "filesRemoved": run.obsolete_files(),
            "filesRemovedList": run.orphan_snapshots.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            "filesUnmatched": unmatched.files,
            "filesUpdated": updated.files,
            "matched": run.snapshots(|it| it.matched).count,
            "total": run.checked_snapshots(),
            "unchecked": run.obsolete_snapshots().count,
            "uncheckedKeysByFile": unchecked,
            "unmatched": unmatched.count,
            "updated": updated.count,
        },
        "startTime": milliseconds(run.start),
        "success": run.succeeded(),
        "testResults": files.iter().map(|it| file(it, root)).collect::<Vec<_>>(),
        "wasInterrupted": false,
    })
}

fn file(file: &FileReport, root: &Path) -> Value {
    let status = match (file.failed(), file.skipped(), file.tests(Status::Pending)) {
        (true, ..) => "failed",
        (_, true, _) => "skipped",
        (.., 0) => "passed",
        _ => "focused",
    };
    json!({
        "assertionResults": file.result.tests.iter().map(test).collect::<Vec<_>>(),
        "endTime": milliseconds(file.start + file.duration),
        "message": failure::failures(file, root),
        "name": file.path.to_string_lossy(),
        "startTime": milliseconds(file.start),
        "status": status,
        "summary": "",
    })
}

fn test(test: &TestResult) -> Value {
    let texts = |failures: &[Failure]| -> Vec<String> {
        failures.iter().map(|it| format!("{}\n{}", it.message, it.stack).trim_end().to_owned()).collect()
    };
    json!({
        "ancestorTitles": test.ancestor_titles,
        "duration": test.duration,
        "failureDetails": test.failures.iter().map(|it| json!({ "message": it.message })).collect::<Vec<_>>(),
        "failureMessages": texts(&test.failures),
        "fullName": test.full_name(),
        "invocations": test.invocations,
        "location": null,
        "numPassingAsserts": test.passing_asserts,
        "retryReasons": texts(&test.retry_reasons),
        "status": test.status,
        "title": test.title,
    })
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}
