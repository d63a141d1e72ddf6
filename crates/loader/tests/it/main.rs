//! The loader, without an engine. What its code does when run is in `tests/cases`.

mod components;
mod coverage;
mod jsx;
mod resolution;
mod scripts;

use std::path::Path;

use vuelet_loader::{Config, Loader, Module, Program};

/// Loads the first of `files`, in a project that exists only in memory.
fn load_with(config: Config, files: &[(&str, &str)]) -> Result<Program, String> {
    let loader = Loader::new(config).unwrap();
    let paths: Vec<_> =
        files.iter().map(|(name, text)| loader.add_source(Path::new(name), (*text).to_owned())).collect();
    match loader.load(&paths[0]).map_err(|error| error.to_string())? {
        Module::Program(program) => Ok(*program),
        Module::Json(text) => Err(text),
    }
}

fn load(name: &str, source: &str) -> Result<Program, String> {
    load_with(Config::app("/project"), &[(name, source)])
}

/// The code from before the mends, without white space.
fn plain(program: &Program) -> String {
    program.code.function_source(program.code.text()).unwrap().split_whitespace().collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part}\nis not in\n{text}");
    }
}
