//! Which files have changed, by the word of the user or of Git.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Error;
use crate::discover::test_of_snapshot;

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
