//! Times watch mode from a save to the totals, for vuelet or for Jest.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// The time that an edit takes, in which a runner may work ahead.
const PAUSE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to save. It gets blank lines at its end, which are taken off again
    file: PathBuf,
    /// How often to save it
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u8).range(1..))]
    saves: u8,
    /// The command that watches, such as `vuelet test --watchAll button`
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let source = fs::read_to_string(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    let mut command = Command::new(&args.command[0]);
    command.args(&args.command[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut runner = command.spawn().with_context(|| format!("cannot run {}", args.command[0]))?;
    let mut lines = BufReader::new(runner.stderr.take().context("no output")?).lines().map_while(Result::ok);
    let mut wait = || lines.any(|line| line.contains("Ran all test suites"));
    ensure!(wait(), "the command ended without running tests");
    let save = |number: u8| {
        sleep(PAUSE);
        let start = Instant::now();
        fs::write(&args.file, source.clone() + &"\n".repeat(number.into()))?;
        ensure!(wait(), "the command ended");
        Ok(start.elapsed())
    };
    let times: Result<Vec<Duration>> = (1..=args.saves).map(save).collect();
    runner.kill().and_then(|()| runner.wait())?;
    fs::write(&args.file, &source)?;
    let mut times = times?;
    times.sort();
    let [median, least, most] = [times.len() / 2, 0, times.len() - 1].map(|index| times[index].as_millis());
    println!("median {median} ms, from {least} to {most}");
    Ok(())
}
