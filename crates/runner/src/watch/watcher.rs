//! Tells which files have changed. The library for that runs a thread, which a process that forks must not have, so it
//! gets a process of its own.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use nix::unistd::Pid;
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::Error;
use crate::discover::is_searched;
use crate::workers::process;

/// An editor saves in several steps, which count as one change if they are this close.
const QUIET: Duration = Duration::from_millis(8);
/// A file that is written without a pause does not hold the others up for longer.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// A file that was written, made or removed.
#[derive(Serialize, Deserialize)]
pub struct Change {
    /// Its full path.
    pub path: PathBuf,
    /// Whether it was made or removed. Replacing a file is neither.
    pub came_or_went: bool,
}

/// Watches folders, without the packages and repositories in them.
pub struct Watcher {
    process: Pid,
    /// A line of JSON for each group of changes, after an empty group for the start.
    pipe: BufReader<PipeReader>,
}

impl Watcher {
    /// Returns once every later change is sure to be seen.
    ///
    /// # Safety
    ///
    /// It forks, so the process must have no other thread.
    pub unsafe fn start(roots: &[&Path]) -> Result<Self, Error> {
        let (reader, mut writer) = io::pipe()?;
        let Some(process) = process::fork()? else {
            drop(reader);
            if let Err(error) = serve(roots, &mut writer) {
                let _ = send(&mut writer, Err(error.to_string()));
            }
            process::exit(0)
        };
        drop(writer);
        let mut watcher = Self { process, pipe: BufReader::new(reader) };
        watcher.wait()?;
        Ok(watcher)
    }

    /// Waits for changes, and gives all that there are by then.
    pub fn wait(&mut self) -> Result<Vec<Change>, Error> {
        let mut changes = Vec::new();
        loop {
            let mut line = String::new();
            self.pipe.read_line(&mut line)?;
            let group =
                serde_json::from_str(&line).unwrap_or_else(|_| Err("the watching process has ended".to_owned()));
            changes.append(&mut group.map_err(Error::Watch)?);
            if self.pipe.buffer().is_empty() && !super::is_readable(self.as_fd()) {
                return Ok(changes);
            }
        }
    }
}

impl AsFd for Watcher {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pipe.get_ref().as_fd()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        process::kill(self.process.as_raw());
        process::wait(self.process);
    }
}

fn send(pipe: &mut PipeWriter, group: Result<Vec<Change>, String>) -> io::Result<()> {
    pipe.write_all((serde_json::to_string(&group)? + "\n").as_bytes())
}

fn serve(roots: &[&Path], pipe: &mut PipeWriter) -> notify::Result<()> {
    let (sender, events) = mpsc::channel::<notify::Result<Event>>();
    let mut tree = Tree { watcher: notify::recommended_watcher(sender)?, files: BTreeSet::new() };
    for root in roots {
        tree.look(root)?;
    }
    send(pipe, Ok(Vec::new()))?;
    while let Ok(first) = events.recv() {
        let deadline = Instant::now() + LONGEST_WAIT;
        let more = std::iter::from_fn(|| (Instant::now() < deadline).then(|| events.recv_timeout(QUIET).ok())?);
        let mut touched = BTreeSet::new();
        for event in std::iter::once(first).chain(more).flatten() {
            match event.kind {
                _ if event.need_rescan() => touched.extend(roots.iter().map(|root| root.to_path_buf())),
                EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => {}
                _ => touched.extend(event.paths),
            }
        }
        let mut changes = Vec::new();
        for path in touched {
            changes.append(&mut tree.look(&path)?);
        }
        if !changes.is_empty() {
            send(pipe, Ok(changes))?;
        }
    }
    Ok(())
}

/// Each folder is watched by itself, since a recursive watch would take in all of `node_modules`.
struct Tree {
    watcher: RecommendedWatcher,
    files: BTreeSet<PathBuf>,
}

impl Tree {
    /// Catches up with a file or a folder, and gives the files that are or were there.
    fn look(&mut self, path: &Path) -> notify::Result<Vec<Change>> {
        let known = self.files.range(path.to_owned()..).take_while(|file| file.starts_with(path));
        let mut gone: BTreeSet<PathBuf> = known.cloned().collect();
        let mut changes = Vec::new();
        for entry in WalkDir::new(path).into_iter().filter_entry(|entry| is_searched(entry.file_name())).flatten() {
            if entry.file_type().is_dir() {
                // A folder may be gone again, or be another user's.
                let watched = self.watcher.watch(entry.path(), RecursiveMode::NonRecursive);
                watched
                    .or_else(|it| if matches!(it.kind, notify::ErrorKind::MaxFilesWatch) { Err(it) } else { Ok(()) })?;
            } else if entry.path().to_str().is_some() {
                gone.remove(entry.path());
                changes.push(Change { came_or_went: self.files.insert(entry.path().into()), path: entry.into_path() });
            }
        }
        for path in gone {
            self.files.remove(&path);
            changes.push(Change { path, came_or_went: true });
        }
        Ok(changes)
    }
}
