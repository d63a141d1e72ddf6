//! What one run takes from one project.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::config::Project;
use crate::discover::Files;
use crate::imports::Imports;
use crate::order::History;
use crate::workers::Warm;
use crate::{Error, Options};

pub(crate) struct Selection<'a> {
    pub(crate) files: &'a Files,
    pub(crate) history: History,
    pub(crate) tests: Vec<PathBuf>,
    /// The only files whose coverage is reported, if the run is about changes.
    pub(crate) focus: Option<BTreeSet<PathBuf>>,
    pub(crate) warm: Option<&'a Warm>,
}

impl<'a> Selection<'a> {
    pub(crate) fn new(project: &Project, files: &'a Files, options: &Options) -> Result<Self, Error> {
        let (history, mut tests) = (History::read(project), files.select(options)?);
        tests.retain(|test| !options.only_failures || history.failed(test));
        Ok(Self { files, history, tests, focus: None, warm: None })
    }

    /// Keeps the test files that have `changed`, or whose imports lead to a file that has.
    pub(crate) fn relate(&mut self, changed: &BTreeSet<PathBuf>, imports: &mut Imports) {
        if !changed.is_empty() {
            imports.explore(self.tests.iter().cloned(), self.files);
        }
        let affected = imports.affected(changed);
        self.narrow(changed, imports, |test| affected.contains(test));
    }

    /// Keeps some test files. The focus is on the `changed` files, and on what the tests among them import.
    pub(crate) fn narrow(&mut self, changed: &BTreeSet<PathBuf>, imports: &Imports, keep: impl Fn(&PathBuf) -> bool) {
        self.tests.retain(keep);
        let subjects = changed.intersection(&self.files.tests).flat_map(|test| imports.of(test));
        self.focus = Some(changed.iter().chain(subjects).cloned().collect());
    }

    /// Takes the shard, if there is one, and orders the files.
    pub(crate) fn settle(&mut self, project: &Project, options: &Options) {
        if let Some(shard) = options.shard {
            self.tests = shard.take(std::mem::take(&mut self.tests), project.root());
        }
        self.history.sort(&mut self.tests);
    }
}
