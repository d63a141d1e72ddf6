//! `cargo xtask differential`: one module for each kind of input.

mod apps;
mod grammar;
mod scripts;
mod templates;
mod values;

use std::path::PathBuf;

use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to generate
    subject: Subject,
    /// How many inputs to try
    #[arg(long, default_value_t = 2000)]
    count: u64,
    /// The first input's seed; each further input takes the next [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop after this many differences
    #[arg(long, default_value_t = 10)]
    max_differences: usize,
    /// The vuelet binary that is compared, for all but templates [default: a debug build]
    #[arg(long)]
    vuelet: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// Templates, valid and broken, against Vue's compiler
    Templates,
    /// Pairs of values, against Jest's equality and snapshot printer
    Values,
    /// Apps under changes and events, against Vue on jsdom
    Apps,
    /// Plain JavaScript, against Node
    Scripts,
}

/// A kind of input that vuelet and the real thing can both be given.
trait Comparison {
    /// Tries the input that `seed` makes. If the two differ, describes the smallest input found on which they do.
    fn difference(&mut self, seed: u64) -> Result<Option<String>>;

    /// What was seen to differ, and let pass.
    fn remark(&self) -> Option<String> {
        None
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let vuelet = || args.vuelet.clone().map_or_else(crate::reference::vuelet, Ok);
    let mut comparison: Box<dyn Comparison> = match args.subject {
        Subject::Templates => Box::new(templates::Templates::start()?),
        Subject::Values => Box::new(values::Values::start(vuelet()?)?),
        Subject::Apps => Box::new(apps::Apps::start(vuelet()?)?),
        Subject::Scripts => Box::new(scripts::Scripts::start(vuelet()?)?),
    };
    let first = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let (mut tried, mut differences) = (0, 0);
    while tried < args.count && differences < args.max_differences {
        if let Some(difference) = comparison.difference(first + tried)? {
            println!("seed {}: {difference}\n", first + tried);
            differences += 1;
        }
        tried += 1;
    }
    println!("{tried} inputs from seed {first}: {differences} differ");
    comparison.remark().inspect(|remark| println!("{remark}"));
    ensure!(differences == 0, "vuelet differs from the real thing");
    Ok(())
}

/// Removes ever smaller runs of items for as long as what is left still `differs`.
fn shrink<T: Clone>(mut items: Vec<T>, mut differs: impl FnMut(&[T]) -> Result<bool>) -> Result<Vec<T>> {
    let mut run = items.len().div_ceil(2);
    while run > 0 {
        let mut start = 0;
        while start < items.len() {
            let smaller = [&items[..start], &items[(start + run).min(items.len())..]].concat();
            if differs(&smaller)? { items = smaller } else { start += run.div_ceil(4) }
        }
        run = run * 2 / 3;
    }
    Ok(items)
}
