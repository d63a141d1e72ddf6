//! What watch mode knows of one project, and the work that it does ahead while nothing runs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::config::{Environment, Project};
use crate::discover::Files;
use crate::imports::Imports;
use crate::report::FileReport;
use crate::workers::{Batch, Warm};

/// After a run of more files than this, only the modules that they share are compiled ahead.
const FEW_FILES: usize = 8;

pub(super) struct Workspace {
    pub(super) files: Files,
    pub(super) imports: Imports,
    pub(super) warm: Option<Warm>,
    /// The test files that have loaded or read each file, which tells more than their imports do.
    readers: FxHashMap<PathBuf, FxHashSet<usize>>,
    /// What the numbers in `readers` stand for.
    tests: IndexSet<PathBuf>,
    /// An environment in which the set-up files, as they are now, have been seen to end.
    proven: Option<Environment>,
    uncompiled: IndexSet<PathBuf>,
    unexplored: Vec<PathBuf>,
}

impl Workspace {
    pub(super) fn new(project: &Project) -> Result<Self, Error> {
        let files = Files::crawl(project);
        let (readers, tests, uncompiled) = Default::default();
        let (imports, unexplored) = (Imports::new(project)?, files.tests.iter().cloned().collect());
        Ok(Self { files, imports, warm: None, readers, tests, proven: None, uncompiled, unexplored })
    }

    /// Starts afresh, but for what runs have shown.
    pub(super) fn reset(&mut self, project: &Project) -> Result<(), Error> {
        let old = std::mem::replace(self, Self::new(project)?);
        (self.readers, self.tests) = (old.readers, old.tests);
        Ok(())
    }

    /// Takes note of files that have `changed`, and gives the test files that they affect.
    pub(super) fn update(&mut self, changed: &BTreeSet<PathBuf>, project: &Project) -> BTreeSet<PathBuf> {
        changed.iter().for_each(|path| self.imports.refresh(path, &self.files));
        let set_up = || project.testing.setup_files.iter().chain(&project.testing.setup_files_after_env);
        self.imports.explore(self.unexplored.drain(..).chain(set_up().cloned()), &self.files);
        let affected = self.imports.affected(changed);
        let affects_all = set_up().any(|file| affected.contains(file));
        let is_sound = match &mut self.warm {
            Some(warm) => warm.refresh(changed),
            None => !changed.iter().any(|path| self.readers.contains_key(path)),
        };
        if affects_all || !is_sound {
            (self.warm, self.proven) = (None, None);
        }
        let readers = changed.iter().filter_map(|path| self.readers.get(path)).flatten();
        let readers: FxHashSet<&Path> = readers.map(|&test| self.tests[test].as_path()).collect();
        let is_affected = |test: &&PathBuf| affects_all || affected.contains(*test) || readers.contains(test.as_path());
        self.files.tests.iter().filter(is_affected).cloned().collect()
    }

    pub(super) fn uses(&self, path: &Path) -> bool {
        self.readers.contains_key(path) || self.imports.has(path)
    }

    /// Learns from the files of a run.
    pub(super) fn record(&mut self, reports: &[FileReport], project: &Project) {
        let reports: Vec<_> = reports.iter().filter(|report| self.files.tests.contains(&report.path)).collect();
        for report in &reports {
            let (test, _) = self.tests.insert_full(report.path.clone());
            for input in &report.observed.inputs {
                let readers = self.readers.entry(input.clone()).or_default();
                readers.insert(test);
                if readers.len() > 1 || reports.len() <= FEW_FILES {
                    self.uncompiled.insert(input.clone());
                }
            }
        }
        let sound = reports.iter().find(|report| report.result.errors.is_empty());
        self.proven = sound.and_then(|report| project.environment.for_file(&report.path).ok());
    }

    /// Does one short step that makes the next run faster. False if none is left.
    pub(super) fn prepare(&mut self, project: &Project) -> bool {
        if let Some(environment) = self.proven.take().filter(|_| self.warm.is_none()) {
            self.warm = Warm::open(&Batch::new(project, &self.files, &[]), environment);
            let shared = self.readers.iter().filter(|(_, readers)| readers.len() > 1).map(|(path, _)| path.clone());
            self.uncompiled = shared.chain(std::mem::take(&mut self.uncompiled)).collect();
        } else if let Some(test) = self.unexplored.pop() {
            self.imports.explore([test], &self.files);
        } else if let Some(warm) = &mut self.warm
            && let Some(path) = self.uncompiled.pop()
        {
            if project.search.is_module(&path) {
                warm.precompile(path);
            }
        } else {
            return false;
        }
        true
    }
}
