//! The suites of `tests/suites`, against Jest with a warm cache.

use anyhow::{Result, ensure};

use super::{Bench, heading, median, time};
use crate::process::{self, Finished};
use crate::suite::{Runner, Suite, Verdicts, surplus};

/// How many files of a suite are timed alone.
const SAMPLE: usize = 9;

/// The wanted suites, each with Jest's verdicts and its cache filled.
fn suites(bench: &Bench) -> Result<Vec<(Verdicts, Suite)>> {
    let wanted = Suite::install(&[])?.into_iter().filter(|suite| bench.wants(&suite.name));
    wanted.map(|suite| Ok((suite.jest_verdicts()?, suite))).collect()
}

/// Runs files on vuelet and on Jest. A test that fails early is quick, so 99% of the verdicts must agree.
fn both(bench: &Bench, suite: &Suite, files: &[&str]) -> Result<(Finished, Finished)> {
    let (ours, our_run) = suite.run(Runner::Vuelet(&bench.vuelet), files)?;
    let (theirs, their_run) = suite.run(Runner::Jest, files)?;
    let differing = [surplus(&ours.passed, &theirs.passed), surplus(&theirs.passed, &ours.passed)].concat();
    ensure!(differing.len() <= theirs.passed.len() / 100, "{}: verdicts differ: {differing:#?}", suite.name);
    Ok((our_run, their_run))
}

fn cells(ours: f64, theirs: f64) -> String {
    format!("{} | {} | {:.1}x", time(ours), time(theirs), theirs / ours)
}

pub(super) fn whole(bench: &Bench) -> Result<()> {
    let suites = suites(bench)?;
    heading(&["Suite", "vuelet, wall", "Jest, wall", "Ratio", "vuelet, CPU", "Jest, CPU", "Ratio"]);
    for (_, suite) in suites {
        // Both runners start the files that were slowest last time first.
        suite.run(Runner::Vuelet(&bench.vuelet), &[])?;
        let (ours, theirs) = both(bench, &suite, &[])?;
        let (wall, cpu) = (cells(ours.wall_ms, theirs.wall_ms), cells(ours.cpu_ms, theirs.cpu_ms));
        println!("| {} | {wall} | {cpu} |", suite.name);
    }
    Ok(())
}

pub(super) fn one_file(bench: &Bench) -> Result<()> {
    let suites = suites(bench)?;
    heading(&["Suite", "vuelet", "Jest", "Median ratio", "Worst ratio"]);
    for (verdicts, suite) in suites {
        let mut files: Vec<_> = verdicts.passed.iter().filter_map(|name| name.split(" › ").next()).collect();
        files.dedup();
        let sample = (0..SAMPLE).map(|index| files[(2 * index + 1) * files.len() / (2 * SAMPLE)]);
        let runs = sample.map(|file| both(bench, &suite, &[file])).collect::<Result<Vec<_>>>()?;
        let (ours, theirs): (Vec<_>, Vec<_>) = runs.iter().map(|(ours, theirs)| (ours.wall_ms, theirs.wall_ms)).unzip();
        let ratios: Vec<_> = ours.iter().zip(&theirs).map(|(ours, theirs)| theirs / ours).collect();
        let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        let (ours, theirs) = (time(median(ours)), time(median(theirs)));
        println!("| {} | {ours} | {theirs} | {:.1}x | {worst:.1}x |", suite.name, median(ratios));
    }
    Ok(())
}

/// Runs of their own, since sampling takes time from the tests.
pub(super) fn memory(bench: &Bench) -> Result<()> {
    let suites = suites(bench)?;
    heading(&["Suite", "vuelet", "Jest", "Share"]);
    for (_, suite) in suites {
        let ours = process::peak_memory(&mut suite.command(Runner::Vuelet(&bench.vuelet), &[])?)?;
        let theirs = process::peak_memory(&mut suite.command(Runner::Jest, &[])?)?;
        println!("| {} | {ours:.0} MB | {theirs:.0} MB | {:.0}% |", suite.name, 100.0 * ours / theirs);
    }
    Ok(())
}
