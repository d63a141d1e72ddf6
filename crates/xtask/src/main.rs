//! Runs that compare vuelet with the real packages from npm. Each command has a module of its own.

mod differential;
mod reference;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Command {
    /// Give seeded random input to vuelet and to the real thing, and shrink what differs
    Differential(differential::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Differential(args) => differential::run(&args),
    }
}
