//! Which files a shard takes, and the order that they start in.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha1_smol::Sha1;

use crate::config::Project;
use crate::report::FileReport;

/// One of several equal parts of a suite, written `2/3`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index @ 1..), Ok(count))) if index <= count => Ok(Self { index: index - 1, count }),
            _ => Err("expected INDEX/COUNT, with an index from 1 to the count"),
        }
    }
}

impl Shard {
    /// The same files that Jest gives this shard: a slice of them all, in the order of their paths' hashes.
    pub(crate) fn take(self, mut tests: Vec<PathBuf>, root: &Path) -> Vec<PathBuf> {
        tests.sort_by_cached_key(|test| hash(test.strip_prefix(root).unwrap_or(test)));
        let (size, larger) = (tests.len() / self.count, tests.len() % self.count);
        let start = |index: usize| index * size + index.min(larger);
        tests.drain(start(self.index)..start(self.index + 1)).collect()
    }
}

fn hash(path: &Path) -> String {
    Sha1::from(path.as_os_str().as_encoded_bytes()).digest().to_string()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct LastRun {
    failed: bool,
    milliseconds: u64,
}

/// How each file did when it last ran. It never changes a verdict, so a cache that cannot be used is no error.
pub(crate) struct History {
    path: Option<PathBuf>,
    files: BTreeMap<PathBuf, LastRun>,
}

impl History {
    pub(crate) fn read(project: &Project) -> Self {
        let path = project.cache.as_ref().map(|folder| folder.join(format!("vuelet-{}.json", hash(project.root()))));
        let files = path.as_ref().and_then(|path| serde_json::from_slice(&std::fs::read(path).ok()?).ok());
        Self { path, files: files.unwrap_or_default() }
    }

    pub(crate) fn failed(&self, test: &Path) -> bool {
        self.files.get(test).is_some_and(|last| last.failed)
    }

    /// New files first, largest first; then the slowest, so that no core ends up working alone.
    pub(crate) fn sort(&self, tests: &mut [PathBuf]) {
        tests.sort_by_cached_key(|test| {
            Reverse(match self.files.get(test) {
                Some(last) => (false, last.milliseconds),
                None => (true, test.metadata().map_or(0, |metadata| metadata.len())),
            })
        });
    }

    pub(crate) fn record(&mut self, file: &FileReport) {
        let last = LastRun { failed: file.failed(), milliseconds: file.duration.as_millis() as u64 };
        self.files.insert(file.path.clone(), last);
    }

    pub(crate) fn write(&self) {
        if let (Some(path), Ok(json)) = (&self.path, serde_json::to_vec(&self.files)) {
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = std::fs::write(path, json);
        }
    }
}
