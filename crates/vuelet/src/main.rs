//! The `vuelet` command.

mod cli;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

#[global_allocator]
static ALLOCATOR: cli::limits::Allocator = cli::limits::Allocator;

const EXAMPLES: &str = "\
Examples:
  vuelet render src/App.vue --pretty     Print a component's HTML
  vuelet run index.html                  Run a page until it is idle
  vuelet compile src/App.vue             Print a template's render code
  vuelet test                            Run the project's Jest suite

Exit status: 0 for success, 1 if your code or tests failed, 2 for a wrong call or unreadable input.";

#[derive(Parser)]
#[command(name = "vuelet", version, about, after_help = EXAMPLES)]
enum Command {
    /// Run a page, a script or a module until it is idle
    Run(cli::run::Args),
    /// Mount a page, an entry script or a component, and print its HTML
    Render(cli::render::Args),
    /// Print the render code of templates or .vue files
    Compile(cli::compile::Args),
    /// Run a Jest suite
    Test(Box<cli::test::Args>),
    /// Print a script that makes a shell complete vuelet's commands
    #[command(after_help = "Example:\n  source <(vuelet completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    // SAFETY: no handler is installed. A write past the limit on file size now fails as one to a full disk does.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    match Command::parse() {
        Command::Run(args) => cli::run::run(&args),
        Command::Render(args) => cli::render::run(&args),
        Command::Compile(args) => cli::compile::run(&args),
        Command::Test(args) => cli::test::run(*args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "vuelet", &mut script);
            cli::print(String::from_utf8_lossy(&script).trim_end()).into()
        }
    }
}
