//! Runs that compare vuelet with the real packages from npm, and packaging. Each command has a module of its own.

mod bench;
mod conformance;
mod differential;
mod dist;
mod libraries;
mod process;
mod reference;
mod suite;
mod watch;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Command {
    /// Time vuelet beside its peers, check that their outputs agree, and print the ratios
    Bench(bench::Args),
    /// Run three libraries' own Jest suites, and compare the verdicts with tests/suites/results.json
    Conformance(conformance::Args),
    /// Give seeded random input to vuelet and to the real thing, and shrink what differs
    Differential(differential::Args),
    /// Run the scripts that use popular libraries on vuelet and on real Vue, and compare what they print
    Libraries(libraries::Args),
    /// Build an npm tarball that holds the binary
    Dist(dist::Args),
    /// Time watch mode from a save to its result
    Watch(watch::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        Command::Conformance(args) => conformance::run(&args),
        Command::Differential(args) => differential::run(&args),
        Command::Libraries(args) => libraries::run(&args),
        Command::Dist(args) => dist::run(args),
        Command::Watch(args) => watch::run(&args),
    }
}
