//! Apps under changes and events, against Vue on jsdom: HTML, warnings and the order of hooks after every step.
//!
//! vuelet plays each app twice, by the hoisted render plan and by the plain render code.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use super::{Comparison, grammar::Grammar};
use crate::reference::{Oracle, repository};

/// How many apps one process of vuelet plays.
const BATCH: u64 = 40;
const ORACLE: &str = "play-apps.js";
/// Most apps take Vue some milliseconds.
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub(super) struct Apps {
    oracle: Oracle,
    grammar: Grammar,
    driver: String,
    vuelet: PathBuf,
    folder: TempDir,
    /// The seeds of the last batch.
    batch: Range<u64>,
    /// The seeds that differed in a batch, and those that cannot be in one.
    suspects: HashSet<u64>,
    alone: HashSet<u64>,
    /// The apps that Vue did not finish, and that there is nothing to compare of.
    unfinished: HashSet<String>,
}

impl Apps {
    pub(super) fn start(vuelet: PathBuf) -> Result<Self> {
        let read = |name| fs::read_to_string(repository().join("tests/reference").join(name));
        Ok(Self {
            oracle: Oracle::start(ORACLE)?,
            grammar: Grammar::parse(&read("app-grammar.txt")?, 2)?,
            driver: read("app-driver.js")?,
            vuelet,
            folder: TempDir::new()?,
            batch: 0..0,
            suspects: HashSet::new(),
            alone: HashSet::new(),
            unfinished: HashSet::new(),
        })
    }

    /// What Vue records of `app`.
    fn expected(&mut self, app: &str) -> Result<Vec<String>> {
        // The first wait may be for a loop that the last app left behind.
        for _ in 0..2 {
            match self.oracle.ask_within(&Value::from(app), TIME_LIMIT)? {
                Some(record) => return Ok(serde_json::from_value(record)?),
                None => self.oracle = Oracle::start(ORACLE)?,
            }
        }
        self.unfinished.insert(app.to_owned());
        Ok(Vec::new())
    }

    /// What vuelet records of each app. Where it ends early, the record is what it wrote to stderr, or for its time
    /// limit, that of an endless app.
    fn play(&self, apps: &[&str], is_plain: bool) -> Result<Vec<Vec<String>>> {
        let script = self.folder.path().join("apps.js");
        fs::write(&script, format!("{}\nplayAll([\n{}\n], {is_plain});", self.driver, apps.join(",\n")))?;
        let output = Command::new(&self.vuelet).arg("run").arg(script).output().context("cannot run vuelet")?;
        let mut records =
            String::from_utf8(output.stdout)?.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let rest = match errors.contains("it timed out") {
            true => vec!["endless".to_owned(), "broken".to_owned()],
            false => vec![format!("{}: {errors}", output.status)],
        };
        records.resize(apps.len(), rest);
        Ok(records)
    }

    fn play_batch(&mut self, first: u64) -> Result<()> {
        self.batch = first..first + BATCH;
        let mut sound = Vec::new();
        for seed in self.batch.clone() {
            let app = self.grammar.generate("app", seed)?.whole();
            match self.expected(&app)? {
                expected if expected.last().is_some_and(|last| last == "done") => sound.push((seed, app, expected)),
                // It would break Vue for the apps after it.
                _ => drop(self.alone.insert(seed)),
            }
        }
        let apps = Vec::from_iter(sound.iter().map(|(_, app, _)| app.as_str()));
        for is_plain in [false, true] {
            for ((seed, _, expected), record) in sound.iter().zip(self.play(&apps, is_plain)?) {
                if record != *expected {
                    self.suspects.insert(*seed);
                    // What an app breaks stays broken, so the next batch starts after it.
                    if record.last() != expected.last() {
                        self.batch.end = self.batch.end.min(seed + 1);
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// The first line that differs, after the few before it.
    fn compare(&mut self, app: &str, is_plain: bool) -> Result<Option<String>> {
        let theirs = if self.unfinished.contains(app) { Vec::new() } else { self.expected(app)? };
        let ours = self.play(&[app], is_plain)?.remove(0);
        Ok(ours.iter().zip(&theirs).position(|(ours, theirs)| ours != theirs).map(|at| {
            let show = |label: &str, lines: &[String]| {
                String::from_iter(lines.iter().take(3).map(|line| format!("\n  {label:7} {line}")))
            };
            show("both", &ours[at.saturating_sub(2)..at]) + &show("vuelet", &ours[at..]) + &show("Vue", &theirs[at..])
        }))
    }
}

impl Comparison for Apps {
    fn remark(&self) -> Option<String> {
        let count = self.unfinished.len();
        (count > 0).then(|| format!("Vue did not finish {count} in time, so they were not compared"))
    }

    fn difference(&mut self, seed: u64) -> Result<Option<String>> {
        if !self.batch.contains(&seed) {
            self.play_batch(seed)?;
        }
        if !self.suspects.contains(&seed) && !self.alone.contains(&seed) {
            return Ok(None);
        }
        let text = self.grammar.generate("app", seed)?;
        for (is_plain, way) in [(false, "the render plan"), (true, "the plain render code")] {
            if self.compare(&text.whole(), is_plain)?.is_none() {
                continue;
            }
            let smallest = text.smallest(|app| Ok(self.compare(app, is_plain)?.is_some()))?;
            let difference = self.compare(&smallest, is_plain)?.unwrap_or_default();
            return Ok(Some(format!("by {way}\n{smallest}{difference}")));
        }
        Ok(self.suspects.contains(&seed).then(|| format!("differs only after the apps from seed {}", self.batch.start)))
    }
}
