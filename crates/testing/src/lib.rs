//! Jest's API and Vue Test Utils, in Rust.
//!
//! A test file runs in three phases: [`install`], [`run_setup_files`], [`run_file`]. The first two do not depend on the
//! file, so a runner may do them once and fork a child for each file.

mod circus;
mod config;
mod diff;
mod expect;
mod failure;
mod jasmine;
mod jest;
mod mock;
mod paint;
mod pretty;
mod results;
mod session;
mod snapshot;
mod test_utils;
mod timers;
mod value;
mod vitest;

use std::rc::Rc;

use boa_engine::Context;

pub use config::{Config, FakeTimersConfig, SnapshotConfig, SnapshotUpdate};
pub use mock::modules::is_module_mocked;
pub use results::{ConsoleEntry, Event, Failure, FileResult, Position, SetUp, SnapshotSummary, Status, TestResult};
pub use session::{install, preload, run_file, run_setup_files};
pub use test_utils::install_test_utils;

/// Receives a test file's events as they happen.
pub type EventSink = Rc<dyn Fn(Event)>;

fn config(cx: &Context) -> Rc<Config> {
    cx.get_data::<Rc<Config>>().expect("`install` comes first").clone()
}
