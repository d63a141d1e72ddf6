//! Apps under changes and events, against Vue on jsdom: HTML, warnings and the order of hooks after every step.
//!
//! vuelet plays each app twice, by the hoisted render plan and by the plain render code.

mod grammar;

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use self::grammar::Grammar;
use super::{Comparison, shrink};
use crate::reference::{Oracle, repository};

/// How many apps one process of vuelet plays.
const BATCH: u64 = 40;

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
}

impl Apps {
    pub(super) fn start(vuelet: PathBuf) -> Result<Self> {
        let read = |name| fs::read_to_string(repository().join("tests/reference").join(name));
        Ok(Self {
            oracle: Oracle::start("play-apps.js")?,
            grammar: Grammar::parse(&read("app-grammar.txt")?)?,
            driver: read("app-driver.js")?,
            vuelet,
            folder: TempDir::new()?,
            batch: 0..0,
            suspects: HashSet::new(),
            alone: HashSet::new(),
        })
    }

    /// What Vue records of `app`.
    fn expected(&mut self, app: &str) -> Result<Vec<String>> {
        Ok(serde_json::from_value(self.oracle.ask(&Value::from(app))?)?)
    }

    /// What vuelet records of each app. Where it ends early, the record is what it wrote to stderr.
    fn play(&self, apps: &[&str], is_plain: bool) -> Result<Vec<Vec<String>>> {
        let script = self.folder.path().join("apps.js");
        fs::write(&script, format!("{}\nplayAll([\n{}\n], {is_plain});", self.driver, apps.join(",\n")))?;
        let output = Command::new(&self.vuelet).arg("run").arg(script).output().context("cannot run vuelet")?;
        let mut records =
            String::from_utf8(output.stdout)?.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>()?;
        records.resize(apps.len(), vec![format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr))]);
        Ok(records)
    }

    fn play_batch(&mut self, first: u64) -> Result<()> {
        self.batch = first..first + BATCH;
        let mut sound = Vec::new();
        for seed in self.batch.clone() {
            let text = self.grammar.generate("app", seed)?;
            let app = text.with(&text.parts());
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
        let theirs = self.expected(app)?;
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
    fn difference(&mut self, seed: u64) -> Result<Option<String>> {
        if !self.batch.contains(&seed) {
            self.play_batch(seed)?;
        }
        if !self.suspects.contains(&seed) && !self.alone.contains(&seed) {
            return Ok(None);
        }
        let text = self.grammar.generate("app", seed)?;
        for (is_plain, way) in [(false, "the render plan"), (true, "the plain render code")] {
            if self.compare(&text.with(&text.parts()), is_plain)?.is_none() {
                continue;
            }
            // Most removals are of parts inside one that is gone already, and change nothing.
            let mut smallest = text.with(&text.parts());
            let mut agreeing = HashSet::new();
            shrink(text.parts(), |parts| {
                let app = text.with(parts);
                if app != smallest && (agreeing.contains(&app) || self.compare(&app, is_plain)?.is_none()) {
                    agreeing.insert(app);
                    return Ok(false);
                }
                smallest = app;
                Ok(true)
            })?;
            let difference = self.compare(&smallest, is_plain)?.unwrap_or_default();
            return Ok(Some(format!("by {way}\n{smallest}{difference}")));
        }
        Ok(self.suspects.contains(&seed).then(|| format!("differs only after the apps from seed {}", self.batch.start)))
    }
}
