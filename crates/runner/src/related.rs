//! Which files have changed, and which test files import them.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustc_hash::{FxHashMap, FxHashSet};
use vuelet_loader::{Config, Loader, Module, Target};

use crate::Error;
use crate::config::Project;
use crate::discover::{Files, test_of_snapshot};

/// The files that tests must be related to.
#[derive(Clone, Debug)]
pub enum Related {
    /// These.
    Files(Vec<PathBuf>),
    /// Those with changes that Git has not committed.
    Uncommitted,
    /// Those, and the ones that have changed since the branch left this revision.
    Since(String),
    /// Those of the last commit.
    LastCommit,
}

impl Related {
    /// Their real paths. A snapshot file stands for its test file.
    pub(crate) fn files(&self, root: &Path) -> Result<BTreeSet<PathBuf>, Error> {
        let names = |args: &[&str]| git(root, args).map_err(|problem| Error::option(self.option(), problem));
        let uncommitted = || -> Result<_, Error> {
            let unstaged =
                names(&["ls-files", "-z", "--full-name", "--other", "--modified", "--exclude-standard", ":/"])?;
            Ok([unstaged, names(&["diff", "-z", "--name-only", "--cached"])?].concat())
        };
        let listed = match self {
            Self::Files(paths) => {
                let real = |path: &PathBuf| path.canonicalize().map_err(|cause| Error::file(path, cause));
                return paths.iter().map(|path| real(path).map(subject)).collect();
            }
            Self::Uncommitted => uncommitted()?,
            Self::Since(revision) => {
                let range = format!("{revision}...HEAD");
                [uncommitted()?, names(&["diff", "-z", "--name-only", "--end-of-options", &range, "--"])?].concat()
            }
            Self::LastCommit => names(&["show", "-z", "--name-only", "--pretty=format:", "HEAD"])?,
        };
        let top = PathBuf::from(OsStr::from_bytes(names(&["rev-parse", "--show-toplevel"])?.trim_ascii_end()));
        let listed = listed.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        Ok(listed.map(|name| subject(top.join(OsStr::from_bytes(name)))).collect())
    }

    fn option(&self) -> &'static str {
        match self {
            Self::Files(_) => "findRelatedTests",
            Self::Uncommitted => "onlyChanged",
            Self::Since(_) => "changedSince",
            Self::LastCommit => "lastCommit",
        }
    }

    /// What follows "related to" in a report.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Files(paths) => paths.iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>().join(", "),
            Self::Since(revision) => format!("files changed since \"{revision}\""),
            Self::Uncommitted => "files changed since last commit".to_owned(),
            Self::LastCommit => "files of the last commit".to_owned(),
        }
    }
}

fn subject(path: PathBuf) -> PathBuf {
    test_of_snapshot(&path).unwrap_or(path)
}

fn git(folder: &Path, args: &[&str]) -> Result<Vec<u8>, String> {
    match Command::new("git").args(args).current_dir(folder).output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim())),
        Err(cause) => Err(format!("cannot run git: {cause}")),
    }
}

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
