//! What scripts may read: the project, and the packages that it resolves.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

pub(super) struct Bounds {
    folders: RefCell<FxHashSet<PathBuf>>,
}

impl Bounds {
    /// A package of a monorepo reaches its siblings, so the project extends to the workspace or repository around it.
    pub(super) fn new(root: &Path) -> Self {
        let is_project = |folder: &&Path| folder.join("package.json").is_file() || folder.join(".git").exists();
        let workspace = folders_above(root).filter(is_project).last();
        Self { folders: RefCell::new(FxHashSet::from_iter([workspace.unwrap_or(root).to_owned()])) }
    }

    /// Adds the package of `file`, or else its folder.
    pub(super) fn add_around(&self, file: &Path) {
        self.add(package_of(file).or(file.parent()).unwrap_or(file));
    }

    /// Follows a link from `inside` to `real`, which is out of bounds, if it leads to a package.
    pub(super) fn follow(&self, inside: &Path, real: &Path) -> bool {
        let package = package_of(real);
        let is_package = package.is_some() || normalize(inside).iter().any(|part| part == "node_modules");
        // After a link, `..` is the parent of its target, which the link does not vouch for.
        let follows = is_package && !inside.components().any(|part| part == Component::ParentDir);
        if follows {
            self.add(package.or(real.parent().filter(|_| real.is_file())).unwrap_or(real));
        }
        follows
    }

    pub(super) fn add(&self, folder: &Path) {
        self.folders.borrow_mut().insert(folder.to_owned());
    }

    /// Whether `path` is inside, going by its text.
    pub(super) fn contains(&self, path: &Path) -> bool {
        let folders = self.folders.borrow();
        normalize(path).ancestors().any(|folder| folders.contains(folder))
    }
}

/// `path` and the folders above it, short of the home folder and the root: those are no project, whatever is in them.
fn folders_above(path: &Path) -> impl Iterator<Item = &Path> {
    let home = std::env::home_dir();
    path.ancestors().take_while(move |it| it.parent().is_some() && Some(*it) != home.as_deref())
}

fn package_of(path: &Path) -> Option<&Path> {
    folders_above(path).find(|folder| folder.join("package.json").is_file())
}

/// `path` without `.` and `..`.
pub fn normalize(path: &Path) -> PathBuf {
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
