//! `cargo xtask conformance`: the suites' verdicts may get no further from Jest's than the committed record says.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::reference::{self, Binary};
use crate::suite::{Runner, Suite, Verdicts, surplus};

const RECORD: &str = "tests/suites/results.json";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these suites, such as `buefy`
    names: Vec<String>,
    /// Record this run, beside Jest's verdicts
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    binary: Binary,
}

#[derive(Serialize, Deserialize)]
struct Record {
    package: String,
    jest: Tally,
    vuelet: Tally,
}

#[derive(Serialize, Deserialize)]
struct Tally {
    passed: usize,
    failed: Vec<String>,
}

impl From<Verdicts> for Tally {
    fn from(verdicts: Verdicts) -> Self {
        Self { passed: verdicts.passed.len(), failed: verdicts.failed }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (vuelet, path) = (args.binary.path()?, reference::repository().join(RECORD));
    let mut records: BTreeMap<String, Record> = serde_json::from_slice(&fs::read(&path)?)?;
    let mut faults = 0;
    for suite in Suite::install(&args.names)? {
        let (verdicts, _) = suite.run(Runner::Vuelet(&vuelet), &[])?;
        let now = Tally::from(verdicts);
        if args.update {
            let vuelet = Tally { failed: now.failed.clone(), ..now };
            let record = Record { package: suite.package.clone(), jest: suite.jest_verdicts()?.into(), vuelet };
            records.insert(suite.name.clone(), record);
        }
        let record = records.get(&suite.name).filter(|record| record.package == suite.package);
        let record = record.with_context(|| format!("{RECORD} lacks {}; run with --update", suite.package))?;
        println!("{}: {} tests pass, and {} under Jest", suite.package, now.passed, record.jest.passed);
        for fault in record.faults(&now) {
            println!("  {fault}");
            faults += 1;
        }
        if now.passed > record.vuelet.passed {
            println!("  {} more than recorded; run with --update", now.passed - record.vuelet.passed);
        }
    }
    ensure!(faults == 0, "the suites' verdicts are wrong in {faults} places");
    if args.update {
        fs::write(path, serde_json::to_string_pretty(&records)? + "\n")?;
    }
    Ok(())
}

impl Record {
    fn faults(&self, now: &Tally) -> Vec<String> {
        let spared = surplus(&self.jest.failed, &now.failed).into_iter();
        let broken = surplus(&now.failed, &self.vuelet.failed).into_iter();
        let mut faults: Vec<_> = spared.map(|name| format!("fails under Jest, but not here: {name}")).collect();
        faults.extend(broken.map(|name| format!("newly fails: {name}")));
        if now.passed < self.vuelet.passed {
            faults.push(format!("the count dropped from {}", self.vuelet.passed));
        }
        if now.passed > self.jest.passed {
            faults.push("more tests pass than under Jest".to_owned());
        }
        faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(passed: usize, failed: &[&str]) -> Tally {
        Tally { passed, failed: failed.iter().map(|name| (*name).to_owned()).collect() }
    }

    #[test]
    fn only_steps_away_from_jest_are_faults() {
        let record = Record { package: String::new(), jest: tally(9, &["b"]), vuelet: tally(8, &["a", "b"]) };
        assert!(record.faults(&tally(8, &["a", "b"])).is_empty());
        assert!(record.faults(&tally(9, &["b"])).is_empty());
        assert_eq!(record.faults(&tally(7, &["a", "b"])), ["the count dropped from 8"]);
        assert_eq!(record.faults(&tally(8, &["b", "b"])), ["newly fails: b"]);
        assert_eq!(record.faults(&tally(9, &["a"])), ["fails under Jest, but not here: b"]);
        assert_eq!(record.faults(&tally(10, &["b"])), ["more tests pass than under Jest"]);
    }
}
