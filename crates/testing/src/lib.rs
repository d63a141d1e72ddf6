//! Jest's API and Vue Test Utils, in Rust.
//!
//! A test file runs in three phases: [`install`], [`run_setup_files`], [`run_file`]. The first two do not depend on the
//! file, so a runner may do them once and fork a child for each file.

mod config;
mod results;

use std::path::Path;
use std::rc::Rc;

use boa_engine::{Context, JsResult};

pub use config::{Config, FakeTimersConfig, SnapshotConfig, SnapshotUpdate};
pub use results::{ConsoleEntry, Event, Failure, FileResult, Position, SetUp, SnapshotSummary, Status, TestResult};

/// Receives a test file's events as they happen.
pub type EventSink = Rc<dyn Fn(Event)>;

/// Adds Jest's API to a context that has the browser and Vue installed.
pub fn install(cx: &mut Context, config: Config) -> JsResult<()> {
    cx.insert_data(config);
    Ok(())
}

/// Runs the set-up files and loads the snapshot serializers. Their console output is kept for [`run_file`].
///
/// `test_path` is `None` when the result is to be shared between files. If [`SetUp::read_test_path`] then comes back
/// set, discard the context, and set up a new one for each file.
pub fn run_setup_files(_cx: &mut Context, _test_path: Option<&Path>) -> SetUp {
    SetUp::default()
}

/// Runs one test file and saves its snapshots. A context runs one file only.
pub fn run_file(_cx: &mut Context, _path: &Path, _sink: EventSink) -> FileResult {
    FileResult::default()
}
