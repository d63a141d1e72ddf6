//! Runs that compare vuelet with the real packages from npm, and packaging. Each command has a module of its own.

mod differential;
mod dist;
mod libraries;
mod reference;
mod watch;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Command {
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
        Command::Differential(args) => differential::run(&args),
        Command::Libraries(args) => libraries::run(&args),
        Command::Dist(args) => dist::run(args),
        Command::Watch(args) => watch::run(&args),
    }
}
