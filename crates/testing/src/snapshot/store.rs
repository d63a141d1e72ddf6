//! One test file's snapshots while it runs. Nothing is written until it ends.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::file::{self, Entries};
use super::inline::{self, Pending};
use crate::config::{Config, SnapshotUpdate};
use crate::results::{FileResult, Position, SnapshotSummary, Status};

/// Where a snapshot is kept.
pub(crate) enum Stored {
    File,
    /// In the source: its text if it has one yet, and the stack that leads to the matcher.
    Inline(Option<String>, Vec<Position>),
}

pub(crate) struct Mismatch {
    pub key: String,
    /// The stored text, if there is any.
    pub expected: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Added,
    Matched,
    Unmatched,
    Updated,
}

/// What one test did, kept apart so that a retry can start it afresh.
#[derive(Default)]
struct Attempt {
    counters: HashMap<String, u32>,
    outcomes: Vec<Outcome>,
    written: Entries,
    inline: Vec<Pending>,
}

pub(crate) struct Store {
    path: PathBuf,
    update: SnapshotUpdate,
    entries: Entries,
    asked: HashSet<String>,
    attempts: BTreeMap<String, Attempt>,
    /// Whether the file needs writing even if no entry changes.
    outdated: bool,
}

impl Store {
    pub(super) fn open(path: PathBuf, config: &Config) -> Result<Self, String> {
        let source = match fs::read(&path) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            Err(error) => return Err(format!("Cannot read {}: {error}", path.display())),
        };
        let update = config.snapshot.update;
        let problem = file::header_problem(&source);
        if let (Some(problem), SnapshotUpdate::None) = (&problem, update) {
            return Err(format!("{}: {problem}", path.display()));
        }
        let (entries, outdated) = match file::parse(&source) {
            Ok(entries) => (entries, problem.is_some()),
            Err(_) if update == SnapshotUpdate::All && config.test_name_pattern.is_none() => (Entries::new(), true),
            Err(line) => {
                let path = path.display();
                return Err(format!(
                    "{path}:{line}: this is not a snapshot entry. Mend the file, or write it anew with -u."
                ));
            }
        };
        Ok(Self { path, update, entries, asked: HashSet::new(), attempts: BTreeMap::new(), outdated })
    }

    fn next_key(&mut self, test: &str, name: &str) -> String {
        let count = self.attempts.entry(test.to_owned()).or_default().counters.entry(name.to_owned()).or_default();
        *count += 1;
        // Reading a template literal turns every line ending into a line feed.
        format!("{name} {count}").replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Counts a snapshot whose property matchers failed, and gives its key.
    pub(crate) fn fail(&mut self, test: &str, name: &str) -> String {
        let key = self.next_key(test, name);
        self.asked.insert(key.clone());
        self.attempts.entry(test.to_owned()).or_default().outcomes.push(Outcome::Unmatched);
        key
    }

    /// Compares a printed value with the next snapshot called `name`, or takes it as that where the mode allows.
    pub(crate) fn compare(&mut self, test: &str, name: &str, printed: &str, stored: Stored) -> Option<Mismatch> {
        let key = self.next_key(test, name);
        let text = if printed.contains('\n') { format!("\n{printed}\n") } else { printed.to_owned() };
        let expected = match &stored {
            Stored::File => self.entries.get(&key),
            Stored::Inline(expected, _) => expected.as_ref(),
        };
        let outcome = match (expected, self.update) {
            (Some(expected), _) if *expected == text => Outcome::Matched,
            (Some(_), SnapshotUpdate::All) => Outcome::Updated,
            (None, SnapshotUpdate::All | SnapshotUpdate::New) => Outcome::Added,
            _ => Outcome::Unmatched,
        };
        let unwrap = |text: &String| {
            text.strip_prefix('\n').and_then(|inner| inner.strip_suffix('\n')).unwrap_or(text).to_owned()
        };
        let mismatch =
            (outcome == Outcome::Unmatched).then(|| Mismatch { key: key.clone(), expected: expected.map(unwrap) });
        let attempt = self.attempts.entry(test.to_owned()).or_default();
        attempt.outcomes.push(outcome);
        let changed = matches!(outcome, Outcome::Added | Outcome::Updated);
        match stored {
            Stored::File => {
                attempt.written.extend(changed.then(|| (key.clone(), text)));
                self.asked.insert(key);
            }
            Stored::Inline(_, stack) => attempt.inline.extend(changed.then_some(Pending { stack, text })),
        }
        mismatch
    }

    /// Forgets what a test did, before it runs again.
    pub(crate) fn retry(&mut self, test: &str) {
        self.attempts.remove(test);
    }

    /// Writes what changed, and adds the counts and any error to `result`.
    pub(crate) fn save(&mut self, result: &mut FileResult) {
        let outcomes: Vec<Outcome> = self.attempts.values().flat_map(|attempt| attempt.outcomes.clone()).collect();
        let count = |outcome: Outcome| outcomes.iter().filter(|&&other| other == outcome).count() as u32;
        result.snapshot = SnapshotSummary {
            added: count(Outcome::Added),
            matched: count(Outcome::Matched),
            unmatched: count(Outcome::Unmatched),
            updated: count(Outcome::Updated),
            unchecked_keys: self.obsolete_keys(result),
            file_deleted: false,
        };
        let mut problems = Vec::new();
        match self.save_file(&result.snapshot.unchecked_keys) {
            Ok(deleted) => result.snapshot.file_deleted = deleted,
            Err(error) => problems.push(format!("Cannot write {}: {error}", self.path.display())),
        }
        let pending: Vec<&Pending> = self.attempts.values().flat_map(|attempt| &attempt.inline).collect();
        problems.extend(inline::save(&pending).err());
        result.errors.extend(problems.into_iter().map(|message| crate::Failure { message, ..Default::default() }));
    }

    /// Keys that nothing asked for, but for those of tests that did not get to their end.
    fn obsolete_keys(&self, result: &FileResult) -> Vec<String> {
        if !result.errors.is_empty() {
            return Vec::new();
        }
        let unfinished = result.tests.iter().filter(|test| matches!(test.status, Status::Pending | Status::Failed));
        let unfinished: HashSet<String> = unfinished.map(crate::TestResult::full_name).collect();
        let is_owed = |key: &str| {
            let name = key.rsplit_once(' ').map_or(key, |(name, _)| name);
            unfinished.contains(name) || name.match_indices(": ").any(|(hint, _)| unfinished.contains(&name[..hint]))
        };
        let mut keys: Vec<String> =
            self.entries.keys().filter(|key| !self.asked.contains(*key) && !is_owed(key)).cloned().collect();
        keys.sort_by(|a, b| file::natural_order(a, b));
        keys
    }

    /// Tells whether the file was removed.
    fn save_file(&mut self, obsolete: &[String]) -> std::io::Result<bool> {
        let written: Entries = self.attempts.values_mut().flat_map(|attempt| attempt.written.drain()).collect();
        let removed = if self.update == SnapshotUpdate::All { obsolete } else { &[] };
        let changed = self.outdated || !written.is_empty() || !removed.is_empty();
        self.entries.extend(written);
        for key in removed {
            self.entries.remove(key);
        }
        if self.entries.is_empty() && self.update == SnapshotUpdate::All && Path::exists(&self.path) {
            return fs::remove_file(&self.path).map(|()| true);
        }
        if changed && !self.entries.is_empty() {
            file::replace(&self.path, &file::print(&self.entries))?;
        }
        Ok(false)
    }
}
