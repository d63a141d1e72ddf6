//! What scripts may read: the project, and the packages that it resolves.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

pub(super) struct Bounds {
    folders: RefCell<FxHashSet<PathBuf>>,
}

impl Bounds {
    /// A package of a monorepo reaches its siblings, so the project extends to the workspace that holds `root`.
    pub(super) fn new(root: &Path) -> Self {
        let home = std::env::home_dir();
        let above = root.ancestors().take_while(|it| it.parent().is_some() && Some(*it) != home.as_deref());
        let workspace = above.filter(|folder| folder.join("package.json").is_file()).last();
        Self { folders: RefCell::new(FxHashSet::from_iter([workspace.unwrap_or(root).to_owned()])) }
    }

    pub(super) fn add(&self, folder: &Path) {
        self.folders.borrow_mut().insert(folder.to_owned());
    }

    /// Whether `path` is inside, going by its text. Scripts cannot make links, so those inside are the user's own.
    pub(super) fn contains(&self, path: &Path) -> bool {
        let folders = self.folders.borrow();
        normalize(path).ancestors().any(|folder| folders.contains(folder))
    }
}

/// `path` without `.` and `..`.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            Component::CurDir => {}
            other => normal.push(other),
        }
    }
    normal
}
