//! `vuelet run`.

use std::path::PathBuf;
use std::process::ExitCode;

use vuelet::Page;

use super::session::{PageArgs, Session};

const EXAMPLES: &str = "\
Idle time is skipped. A timer that repeats is dropped once it has run 200 times and a minute has passed.

Examples:
  vuelet run index.html
  vuelet run check.js --route /api/users=users.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A page (.html), a script or a module
    file: PathBuf,
    #[command(flatten)]
    page: PageArgs,
}

pub(crate) fn run(Args { file, page }: &Args) -> ExitCode {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let is_markup = extension == "html" || extension == "htm" || extension == "vue";
    Session::run(file, page, false, |session| {
        session.attempt(|page| if is_markup { page.open(file) } else { page.run(file) })?;
        session.attempt(Page::run_until_idle)
    })
}
