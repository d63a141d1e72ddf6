//! The `vuelet` command.

use std::process::ExitCode;

use vuelet_engine::{Options, describe_error, eval_script, event_loop, new_context, report_uncaught, take_uncaught};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, file] if command == "run" => vuelet_engine::with_large_stack(|| run(file)),
        _ => {
            eprintln!("usage: vuelet run FILE");
            ExitCode::from(2)
        }
    }
}

fn run(file: &str) -> ExitCode {
    let source = match std::fs::read_to_string(file) {
        Ok(source) => source,
        Err(error) => {
            eprintln!("{file}: {error}");
            return ExitCode::from(2);
        }
    };
    let cx = &mut new_context(Options::default());
    if let Err(error) = eval_script(cx, &source, file) {
        report_uncaught(cx, error);
    }
    event_loop::run_until_idle(cx);
    let errors = take_uncaught(cx);
    for uncaught in &errors {
        eprintln!("{}", describe_error(cx, &uncaught.error));
    }
    ExitCode::from(u8::from(!errors.is_empty()))
}
