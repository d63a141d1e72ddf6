//! `vuelet run`.

use std::process::ExitCode;

use vuelet_engine::{Options, describe_error, eval_script, event_loop, new_context, report_uncaught, take_uncaught};

use super::limits::Limits;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A page (.html), a script or a module
    file: String,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> ExitCode {
    args.limits.enforce(args.file.as_ref());
    vuelet_engine::with_large_stack(|| run_script(&args.file))
}

fn run_script(file: &str) -> ExitCode {
    let source = match std::fs::read_to_string(file) {
        Ok(source) => source,
        Err(error) => {
            eprintln!("{file}: {error}");
            return ExitCode::from(2);
        }
    };
    let cx = &mut new_context(Options::default());
    if let Err(error) = if vuelet_engine::modules::is_module(&source) {
        vuelet_engine::modules::load_main(cx, file.as_ref())
    } else {
        eval_script(cx, &source, file)
    } {
        report_uncaught(cx, error);
    }
    event_loop::run_until_idle(cx);
    let errors = take_uncaught(cx);
    for uncaught in &errors {
        eprintln!("{}", describe_error(cx, &uncaught.error));
    }
    ExitCode::from(u8::from(!errors.is_empty()))
}
