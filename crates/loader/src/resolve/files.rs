//! The disk, with in-memory sources laid over it.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oxc_resolver::{FileMetadata, FileSystem, FileSystemOs, ResolveError};

#[derive(Clone, Default)]
pub(super) struct Files {
    sources: Arc<Mutex<HashMap<PathBuf, String>>>,
}

impl Files {
    pub(super) fn sources(&self) -> MutexGuard<'_, HashMap<PathBuf, String>> {
        self.sources.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn in_memory(&self, path: &Path, error: io::Error) -> io::Result<FileMetadata> {
        let is_file = self.sources().contains_key(path);
        let exists = is_file || self.sources().keys().any(|file| file.starts_with(path));
        exists.then(|| FileMetadata::new(is_file, !is_file, false)).ok_or(error)
    }
}

impl FileSystem for Files {
    fn new() -> Self {
        Self::default()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.sources().get(path).map_or_else(|| std::fs::read(path), |text| Ok(text.clone().into_bytes()))
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        self.read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        FileSystemOs::metadata(path).or_else(|error| self.in_memory(path, error))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        FileSystemOs::symlink_metadata(path).or_else(|error| self.in_memory(path, error))
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        FileSystemOs::read_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize().or_else(|error| self.in_memory(path, error).map(|_| path.to_owned()))
    }
}
