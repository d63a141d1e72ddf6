//! A session that the supervisor keeps between the runs of watch mode, so that a worker is one fork from its test file.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

use vuelet_loader::Target;

use super::Batch;
use super::session::{Purpose, Session};
use crate::config::Environment;

/// How many runs of a test file it is taken to serve.
const RUNS: usize = usize::MAX;

/// The set-up files have run in it, and modules are compiled but not evaluated.
pub(crate) struct Warm {
    session: RefCell<Option<Session>>,
    environment: Environment,
    /// `process.env` as the session has it. A `globalSetup` may change it for each run.
    variables: Vec<(OsString, OsString)>,
}

impl Warm {
    /// No watchdog guards this process, so the set-up files must have been seen to end in a worker.
    pub(crate) fn open(batch: &Batch, environment: Environment) -> Option<Self> {
        let session = RefCell::new(Some(Session::open(batch, &environment, Purpose::Shared(RUNS)).ok()?));
        Some(Self { session, environment, variables: std::env::vars_os().collect() })
    }

    pub(crate) fn precompile(&mut self, path: PathBuf) {
        if let Some(session) = self.session.get_mut() {
            session.precompile(&Target::File(path), RUNS);
        }
    }

    /// Drops the code of files that have `changed`. False if the set-up files used one, which spoils the session.
    pub(crate) fn refresh(&mut self, changed: &BTreeSet<PathBuf>) -> bool {
        self.session.get_mut().as_mut().is_some_and(|session| session.forget(changed))
    }

    /// In a forked process: the session, if it suits.
    pub(super) fn take(&self, environment: &Environment) -> Option<Session> {
        let suits = self.environment == *environment && std::env::vars_os().eq(self.variables.iter().cloned());
        suits.then(|| self.session.take())?
    }
}
