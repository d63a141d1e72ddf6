//! What a test file reports while it runs, and when it is done.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Something that happened in a test file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// A test is about to run, so a watchdog can name the test that hung.
    TestStarted {
        /// The titles of its `describe` blocks, then its own.
        titles: Vec<String>,
        /// Its time-out, in milliseconds.
        timeout: u64,
    },
    /// A test has its verdict. Tests that did not run are reported too.
    TestFinished(TestResult),
    /// The code under test wrote to the console.
    Console(ConsoleEntry),
}

/// A call of a `console` method.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ConsoleEntry {
    /// `log`, `warn`, `error` and so on.
    pub kind: String,
    /// The formatted arguments.
    pub message: String,
    /// The caller's stack, as lines of the form `    at name (file:line:column)`.
    pub origin: String,
}

/// A test's verdict, spelled as in Jest's `--json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It ran without an error.
    Passed,
    /// It, or one of its hooks, failed.
    Failed,
    /// It was skipped or filtered out.
    Pending,
    /// `test.todo`.
    Todo,
}

/// A place in a user's source. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The source file.
    pub file: PathBuf,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// An error that failed a test or a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failure {
    /// The error's text without its stack, such as `TypeError: x is not a function`.
    pub message: String,
    /// Lines of the form `    at name (file:line:column)`. Jest's `failureMessages` hold `message`, a newline and this.
    pub stack: String,
    /// The topmost frame outside `node_modules`, for a code frame.
    pub position: Option<Position>,
}

/// One test's outcome: an entry of `assertionResults` in Jest's `--json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult {
    /// The titles of its `describe` blocks, outermost first.
    pub ancestor_titles: Vec<String>,
    /// Its own title.
    pub title: String,
    /// Its verdict.
    pub status: Status,
    /// Real milliseconds taken, if it ran.
    pub duration: Option<u64>,
    /// Why it failed.
    pub failures: Vec<Failure>,
    /// How often it ran, counting retries.
    pub invocations: u32,
    /// Why earlier attempts failed, under `logErrorsBeforeRetry`.
    pub retry_reasons: Vec<Failure>,
    /// How many assertions passed.
    pub passing_asserts: u32,
}

impl TestResult {
    /// All its titles, joined as `-t` and snapshot keys see them.
    pub fn full_name(&self) -> String {
        self.ancestor_titles.iter().chain([&self.title]).map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

/// What became of one file's snapshots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SnapshotSummary {
    /// Written for the first time.
    pub added: u32,
    /// Equal to the stored text.
    pub matched: u32,
    /// Different from the stored text, or missing under `--ci`.
    pub unmatched: u32,
    /// Rewritten under `-u`.
    pub updated: u32,
    /// Keys that no test asked for: obsolete, and under `-u` removed.
    pub unchecked_keys: Vec<String>,
    /// Whether the `.snap` file was removed because nothing was left in it.
    pub file_deleted: bool,
}

/// One file's outcome.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileResult {
    /// Its tests, in the order they were reported.
    pub tests: Vec<TestResult>,
    /// Errors outside any test, which Jest prints under "Test suite failed to run". Any of them fails the file.
    pub errors: Vec<Failure>,
    /// Its snapshots.
    pub snapshot: SnapshotSummary,
}

/// How the set-up files went.
#[derive(Clone, Debug, Default)]
pub struct SetUp {
    /// What one of them threw. `run_file` then reports it against the test file.
    pub error: Option<Failure>,
    /// Whether they asked for the test's path, so that their effects hold for that one file only.
    pub read_test_path: bool,
}
