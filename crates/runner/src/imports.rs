//! Which files import which.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use vuelet_loader::{Config, Loader, Module, Target};

use crate::Error;
use crate::config::Project;
use crate::discover::Files;

/// A project's import graph, read as far as it is asked for. Packages are not entered.
pub(crate) struct Imports {
    loader: Loader,
    known: FxHashMap<PathBuf, Vec<PathBuf>>,
}

impl Imports {
    pub(crate) fn new(project: &Project) -> Result<Self, Error> {
        let loader = Loader::new(Config { instrument: None, ..project.modules.clone() });
        Ok(Self { loader: loader.map_err(|cause| Error::file(project.root(), cause))?, known: FxHashMap::default() })
    }

    /// Reads again a file that has changed.
    pub(crate) fn refresh(&mut self, path: &Path, files: &Files) {
        if self.known.remove(path).is_some() {
            self.explore([path.to_owned()], files);
        }
    }

    /// Reads all that `starts` lead to.
    pub(crate) fn explore(&mut self, starts: impl IntoIterator<Item = PathBuf>, files: &Files) {
        let mut waiting = Vec::from_iter(starts);
        while let Some(path) = waiting.pop() {
            if !self.known.contains_key(&path) {
                let imports = self.read(&path, files);
                waiting.extend_from_slice(&imports);
                self.known.insert(path, imports);
            }
        }
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.known.contains_key(path)
    }

    /// The files that `path` names, and the manual mocks that may take their place.
    pub(crate) fn of(&self, path: &Path) -> &[PathBuf] {
        self.known.get(path).map_or(&[], Vec::as_slice)
    }

    fn read(&self, path: &Path, files: &Files) -> Vec<PathBuf> {
        let Ok(Module::Program(program)) = self.loader.load(path) else { return Vec::new() };
        let mut imports = Vec::new();
        for dependency in program.dependencies {
            imports.extend(files.manual_mocks.get(&dependency.specifier).cloned());
            if let Ok(Target::File(file)) =
                self.loader.resolve(path, &dependency.specifier, &|_| false).map(|it| it.target)
                && !file.iter().any(|part| part == "node_modules")
            {
                let mock = file.with_file_name("__mocks__").join(file.file_name().unwrap_or_default());
                imports.extend(files.modules.get(&mock).cloned());
                imports.push(vuelet_loader::without_query(&file).to_owned());
            }
        }
        imports
    }

    /// `changed`, and each explored file that leads to one of them.
    pub(crate) fn affected(&self, changed: &BTreeSet<PathBuf>) -> FxHashSet<PathBuf> {
        let mut importers: FxHashMap<&OsStr, Vec<&PathBuf>> = FxHashMap::default();
        for (importer, imports) in &self.known {
            imports.iter().for_each(|import| importers.entry(import.as_os_str()).or_default().push(importer));
        }
        let (mut affected, mut waiting) = (FxHashSet::default(), changed.iter().collect::<Vec<_>>());
        while let Some(path) = waiting.pop() {
            waiting.extend(importers.remove(path.as_os_str()).unwrap_or_default());
            affected.insert(path.clone());
        }
        affected
    }
}
