//! `cargo xtask bench`: each part prints a Markdown table, and fails if vuelet's output differs from its peer's.

mod api;
mod scale;
mod scripts;
mod suites;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::reference::{self, Binary};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Run only the workloads, suites or scaling cases whose name has this in it
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    #[command(flatten)]
    binary: Binary,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// From a cold start to HTML, through `run` and `render`
    Cold,
    /// Warm updates of templates
    Warm,
    /// Warm updates of hand-written render functions
    RenderFunctions,
    /// Warm updates of other kinds of app
    Apps,
    /// Whole suites, by wall and CPU time
    Suites,
    /// One test file of each suite
    OneFile,
    /// A whole suite's memory
    Memory,
    /// Element UI's templates, compiled in process
    Compile,
    /// A loaded component, rendered many times through the Rust API
    Api,
    /// Each feature at one size and at ten times that
    Scale,
}

/// Vue's production build on an engine and a DOM. The first decides what the right output is.
const PEERS: [Peer; 4] = [
    Peer { name: "Node + jsdom", engine: "node", dom: "jsdom" },
    Peer { name: "Node + linkedom", engine: "node", dom: "linkedom" },
    Peer { name: "Bun + happy-dom", engine: "bun", dom: "happy-dom" },
    Peer { name: "Bun + linkedom", engine: "bun", dom: "linkedom" },
];

struct Peer {
    name: &'static str,
    engine: &'static str,
    dom: &'static str,
}

/// What the parts share.
struct Bench<'a> {
    args: &'a Args,
    vuelet: PathBuf,
    reference: PathBuf,
    /// Inside `reference`, so that scripts find its packages.
    scratch: tempfile::TempDir,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (vuelet, reference) = (args.binary.path()?, reference::install()?);
    let bench = Bench { args, vuelet, scratch: tempfile::tempdir_in(&reference)?, reference };
    let mut failed = 0;
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        let value = part.to_possible_value().context("a part has no name")?;
        println!("## {}\n", value.get_help().context("a part has no title")?);
        let outcome = match part {
            Part::Cold => scripts::cold(&bench),
            Part::Warm => scripts::warm(&bench, "warm"),
            Part::RenderFunctions => scripts::warm(&bench, "render-functions"),
            Part::Apps => scripts::warm(&bench, "apps"),
            Part::Suites => suites::whole(&bench),
            Part::OneFile => suites::one_file(&bench),
            Part::Memory => suites::memory(&bench),
            Part::Compile => api::compile(&bench),
            Part::Api => api::render(&bench),
            Part::Scale => scale::run(&bench),
        };
        if let Err(error) = outcome {
            eprintln!("\n{} failed: {error:#}", value.get_name());
            failed += 1;
        }
        println!();
    }
    ensure!(failed == 0, "{failed} of the parts failed");
    Ok(())
}

impl Bench<'_> {
    fn wants(&self, name: &str) -> bool {
        name.contains(&self.args.only)
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        fs::write(&path, text)?;
        Ok(path)
    }

    fn vuelet(&self, action: &str, file: &Path) -> Command {
        let mut command = Command::new(&self.vuelet);
        command.arg(action).arg(file);
        command
    }

    fn peer(&self, peer: &Peer, script: &Path) -> Command {
        let installed = self.reference.join("node_modules/.bin").join(peer.engine);
        let mut command = Command::new(if installed.exists() { installed } else { peer.engine.into() });
        command.arg(self.reference.join("run-peer.js")).arg(peer.dom).arg(script).env("NODE_ENV", "production");
        command
    }
}

fn workload(name: &str) -> PathBuf {
    reference::repository().join("tests/bench").join(name)
}

fn read(name: &str) -> Result<String> {
    fs::read_to_string(workload(name)).with_context(|| format!("cannot read tests/bench/{name}"))
}

/// Starts a table. Rows are printed as they are measured.
fn heading(columns: &[&str]) {
    println!("| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len()));
}

/// A time with about three digits.
fn time(ms: f64) -> String {
    let (value, unit) = if ms < 1000.0 { (ms, "ms") } else { (ms / 1000.0, "s") };
    let decimals = [100.0, 10.0, 1.0].iter().filter(|bound| value < **bound).count();
    format!("{value:.decimals$} {unit}")
}

/// The cells for vuelet's time, the fastest peer's, and the ratio; and that ratio.
fn against_fastest(ours: f64, theirs: &[f64]) -> (String, f64) {
    let times = theirs.iter().copied().zip(PEERS.map(|peer| peer.name));
    let (best, name) = times.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    (format!("{} | {} ({name}) | {:.1}x", time(ours), time(best), best / ours), best / ours)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
