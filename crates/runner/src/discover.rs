//! One walk of a project's roots, which finds its test files, manual mocks and snapshot files.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::config::Project;
use crate::pattern::Patterns;
use crate::{Error, Options};

#[derive(Default)]
pub(crate) struct Files {
    /// How many files were looked at.
    pub(crate) checked: usize,
    /// The files with a module's extension, tests included.
    pub(crate) modules: BTreeSet<PathBuf>,
    pub(crate) tests: BTreeSet<PathBuf>,
    /// By their path below a `__mocks__` folder, without the extension.
    pub(crate) manual_mocks: BTreeMap<String, PathBuf>,
    /// Snapshot files whose test file is gone.
    pub(crate) orphan_snapshots: BTreeSet<PathBuf>,
}

impl Files {
    pub(crate) fn crawl(project: &Project) -> Self {
        let is_searched = |entry: &DirEntry| entry.depth() == 0 || is_searched(entry.file_name());
        let walk = |root| WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_searched).flatten();
        let mut files = Self::default();
        for entry in project.search.roots.iter().flat_map(walk).filter(|entry| entry.file_type().is_file()) {
            files.add(entry.path(), project);
        }
        files
    }

    fn add(&mut self, path: &Path, project: &Project) {
        let (search, text) = (&project.search, path.to_string_lossy());
        let extension = path.extension().unwrap_or_default();
        let is_module = search.is_module(path);
        if (!is_module && extension != "snap") || search.ignored_modules.matches(&text) {
            return;
        }
        self.checked += 1;
        if !is_module {
            // With a resolver of its own, only the project knows which test a snapshot file belongs to.
            if project.testing.snapshot.resolver.is_none()
                && let Some(test) = test_of_snapshot(path)
                && !test.exists()
                && !search.ignored_tests.matches(&test.to_string_lossy())
            {
                self.orphan_snapshots.insert(path.to_owned());
            }
            return;
        }
        self.modules.insert(path.to_owned());
        if let Some((_, name)) = path.with_extension("").to_string_lossy().split_once("/__mocks__/") {
            self.manual_mocks.insert(name.to_owned(), path.to_owned());
        }
        if search.tests.matches(&text) && !search.ignored_tests.matches(&text) {
            self.tests.insert(path.to_owned());
        }
    }

    /// The test files that the command line asks for.
    pub(crate) fn select(&self, options: &Options) -> Result<Vec<PathBuf>, Error> {
        if options.by_path {
            let paths = options
                .patterns
                .iter()
                .map(|path| std::fs::canonicalize(path).map_err(|it| Error::file(path.as_ref(), it)));
            let paths: BTreeSet<PathBuf> = paths.collect::<Result<_, _>>()?;
            return Ok(self.tests.intersection(&paths).cloned().collect());
        }
        let patterns = Patterns::regexes("testPathPattern", &options.patterns, "i")?;
        // A path that a shell or an editor completed counts, whatever its characters mean in a pattern.
        let paths: Vec<PathBuf> = options.patterns.iter().filter_map(|path| std::fs::canonicalize(path).ok()).collect();
        let is_wanted = |test: &&PathBuf| {
            patterns.is_empty()
                || patterns.matches(&test.to_string_lossy())
                || paths.iter().any(|path| test.starts_with(path))
        };
        Ok(self.tests.iter().filter(is_wanted).cloned().collect())
    }
}

/// Whether a folder of this name can hold a project's own files.
pub(crate) fn is_searched(name: &OsStr) -> bool {
    !matches!(name.to_str(), Some("node_modules" | ".git" | ".hg" | ".sl"))
}

pub(crate) fn test_of_snapshot(snapshot: &Path) -> Option<PathBuf> {
    let folder = snapshot.parent().filter(|folder| folder.ends_with("__snapshots__"))?;
    Some(folder.parent()?.join(snapshot.file_stem()?))
}
