//! Runs each test file in a process of its own, forked from one that has already done the work that files share.
//!
//! ```text
//! supervisor ─ root ┬ branch: set-up files ┬ branch: imports that both start with ┬ worker: a.spec.js
//!                   │                      │                                      └ worker: b.spec.js
//!                   │                      └ worker: c.spec.js
//!                   └ worker: set-up files and d.spec.js, which wants another environment
//! ```
//!
//! The supervisor runs no test code, so it outlives a hang or a crash. It hands out as many slots as there may be
//! workers; a process works only while it holds one, and reports through that slot's pipe.
//!
//! Sharing is never needed for a result. Files that a branch could not serve, because it crashed or because what it ran
//! depends on the test file, get another round with less sharing, and in the end each starts from nothing.

mod channel;
mod imports;
pub(crate) mod process;
mod session;
mod sharing;
mod supervisor;
mod tree;
mod warm;
mod watchdog;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub(crate) use warm::Warm;
pub use watchdog::Limits;

use crate::Error;
use crate::config::Project;
use crate::discover::Files;
use crate::report::FileReport;

/// The files to run, in the order to start them.
pub(crate) struct Batch<'a> {
    pub(crate) project: &'a Project,
    pub(crate) manual_mocks: &'a BTreeMap<String, PathBuf>,
    pub(crate) tests: &'a [PathBuf],
    /// Whether console output is dropped.
    pub(crate) silent: bool,
    /// Whether each file reports the files that it used.
    pub(crate) wants_inputs: bool,
    pub(crate) warm: Option<&'a Warm>,
    pub(crate) trim_memory: Option<fn()>,
}

impl<'a> Batch<'a> {
    pub(crate) fn new(project: &'a Project, files: &'a Files, tests: &'a [PathBuf]) -> Self {
        Self {
            project,
            manual_mocks: &files.manual_mocks,
            tests,
            silent: false,
            wants_inputs: false,
            warm: None,
            trim_memory: None,
        }
    }
}

/// What is evaluated once for several files.
#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    Imports,
    SetUp,
    Nothing,
}

pub(crate) enum Progress<'a> {
    Running(Vec<&'a Path>),
    Finished(Box<FileReport>),
}

/// Follows a batch, and may stop it.
pub(crate) type Observer<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

pub(crate) fn run(batch: &Batch, workers: usize, limits: Limits, observer: &mut Observer) -> Result<(), Error> {
    let mut waiting: Vec<usize> = (0..batch.tests.len()).collect();
    for sharing in [Sharing::Imports, Sharing::SetUp, Sharing::Nothing] {
        if waiting.is_empty() {
            return Ok(());
        }
        let (listener, link) = channel::open(workers.min(waiting.len()))?;
        let root = match process::fork()? {
            Some(root) => root,
            None => {
                drop(listener);
                tree::grow(batch, &waiting, sharing, link)
            }
        };
        drop(link);
        let outcome = supervisor::supervise(batch, listener, limits, observer);
        process::wait(root);
        let ControlFlow::Continue(finished) = outcome else { return Ok(()) };
        waiting.retain(|&file| !finished[file]);
    }
    if waiting.is_empty() { Ok(()) } else { Err(std::io::Error::other("a process could not be started").into()) }
}
