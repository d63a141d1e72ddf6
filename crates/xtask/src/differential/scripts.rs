//! Plain JavaScript against Node: scopes, jumps, patterns and the order of evaluation, where Boa has had silent faults.

use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{Comparison, grammar::Grammar};
use crate::reference::repository;

/// How many scripts one process runs. Their file is then large enough for vuelet to defer its functions.
const BATCH: u64 = 100;

pub(super) struct Scripts {
    grammar: Grammar,
    driver: String,
    vuelet: PathBuf,
    folder: TempDir,
    /// The seeds of the last batch, and whether each differed there.
    batch: Range<u64>,
    suspects: Vec<bool>,
}

impl Scripts {
    pub(super) fn start(vuelet: PathBuf) -> Result<Self> {
        let read = |name| fs::read_to_string(repository().join("tests/reference").join(name));
        let (grammar, driver) = (Grammar::parse(&read("script-grammar.txt")?, 3)?, read("script-driver.js")?);
        Ok(Self { grammar, driver, vuelet, folder: TempDir::new()?, batch: 0..0, suspects: Vec::new() })
    }

    /// For each script, what vuelet and Node record, if that differs.
    fn compare(&self, scripts: &[String]) -> Result<Vec<Option<String>>> {
        let file = self.folder.path().join("scripts.js");
        fs::write(&file, format!("(function () {{\n{}\nrunAll([\n{}\n]);\n}})();", self.driver, scripts.join(",\n")))?;
        let node = Command::new("node").arg(&file).output().context("cannot run node")?;
        ensure!(node.status.success(), "Node fails: {}", String::from_utf8_lossy(&node.stderr));
        let vuelet = Command::new(&self.vuelet).arg("run").arg(&file).output().context("cannot run vuelet")?;
        let [theirs, ours, errors] =
            [&node.stdout, &vuelet.stdout, &vuelet.stderr].map(|it| String::from_utf8_lossy(it));
        let pairs = ours.lines().chain(std::iter::repeat(&*errors)).zip(theirs.lines());
        Ok(pairs
            .map(|(ours, theirs)| (ours != theirs).then(|| format!("  vuelet  {ours}\n  Node    {theirs}")))
            .collect())
    }

    fn compare_one(&self, script: &str) -> Result<Option<String>> {
        Ok(self.compare(&[script.to_owned()])?.pop().flatten())
    }
}

impl Comparison for Scripts {
    fn difference(&mut self, seed: u64) -> Result<Option<String>> {
        if !self.batch.contains(&seed) {
            self.batch = seed..seed + BATCH;
            let scripts = self.batch.clone().map(|seed| Ok(self.grammar.generate("script", seed)?.whole()));
            self.suspects = self.compare(&scripts.collect::<Result<Vec<_>>>()?)?.iter().map(Option::is_some).collect();
        }
        if !self.suspects[(seed - self.batch.start) as usize] {
            return Ok(None);
        }
        let text = self.grammar.generate("script", seed)?;
        if self.compare_one(&text.whole())?.is_none() {
            return Ok(Some(format!("differs only among the scripts from seed {}", self.batch.start)));
        }
        // The fault may have ended the batch.
        self.batch.end = seed + 1;
        let smallest = text.smallest(|script| Ok(self.compare_one(script)?.is_some()))?;
        Ok(self.compare_one(&smallest)?.map(|difference| format!("{smallest}\n{difference}")))
    }
}
