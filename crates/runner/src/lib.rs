//! The test runner of vuelet: configuration, workers and reporters.
//!
//! [`run`] reads the project's Jest configuration, finds the test files, runs each in a forked process and reports as
//! Jest does.

mod config;
mod discover;
mod error;
mod order;
mod pattern;
mod report;
mod workers;

use std::ops::ControlFlow;
use std::path::PathBuf;

pub use error::Error;
pub use order::Shard;
pub use workers::Limits;

use config::{Configuration, Project};
use discover::Files;
use order::History;
use report::{Reporter, Run};

/// What the command line asks for.
#[derive(Debug, Default)]
pub struct Options {
    /// A configuration file, or the configuration itself as JSON. Without it, the nearest one applies.
    pub config: Option<String>,
    /// Options that replace the configuration's, spelled as they are there.
    pub overrides: serde_json::Map<String, serde_json::Value>,
    /// Regular expressions, one of which a test file's path must match.
    pub patterns: Vec<String>,
    /// Take the patterns as exact paths.
    pub by_path: bool,
    /// Run only the files that failed last time.
    pub only_failures: bool,
    /// Run only this part of the files.
    pub shard: Option<Shard>,
    /// Print the files instead of running them.
    pub list: bool,
    /// Print the results as Jest's JSON.
    pub json: bool,
    /// Write that JSON to a file instead.
    pub output_file: Option<PathBuf>,
    /// Force colours on or off.
    pub colors: Option<bool>,
    /// When to give up on a test file.
    pub limits: Limits,
}

/// Runs the tests, and tells whether they passed.
///
/// # Safety
///
/// It forks and changes the environment, so the process must have no other thread.
pub unsafe fn run(options: &Options) -> Result<bool, Error> {
    vuelet_engine::with_large_stack(|| run_projects(options))
}

/// A project, and what this run takes from it.
struct Selection<'a> {
    project: &'a Project,
    files: Files,
    history: History,
    tests: Vec<PathBuf>,
}

fn run_projects(options: &Options) -> Result<bool, Error> {
    let mut run = Run::start();
    report::choose_colors(options.colors);
    let mut configuration = Configuration::load(options)?;
    report::warnings(&configuration.warnings);
    let mut selections = Vec::new();
    for project in &configuration.projects {
        let (files, history) = (Files::crawl(project), History::read(project));
        let mut tests = files.select(options)?;
        tests.retain(|test| !options.only_failures || history.failed(test));
        if let Some(shard) = options.shard {
            tests = shard.take(tests, project.root());
        }
        history.sort(&mut tests);
        run.expected_files += tests.len();
        selections.push(Selection { project, files, history, tests });
    }
    let settings = &configuration.settings;
    if options.list {
        report::list(selections.iter().flat_map(|selection| &selection.tests), options.json);
        return Ok(true);
    }
    let mut reporters = report::reporters(options, settings, &configuration.root, run.expected_files);
    if run.expected_files == 0 {
        run.may_be_empty = settings.pass_with_no_tests || options.only_failures;
        report::no_tests(selections.iter().map(|it| (it.project, &it.files)), options, run.may_be_empty);
    } else {
        configuration.scripts.run_hook(settings.global_setup.as_deref())?;
        for selection in selections {
            if !run.has_reached(settings.bail) {
                run_selection(selection, options, settings, &mut run, &mut reporters)?;
            }
        }
        configuration.scripts.run_hook(settings.global_teardown.as_deref())?;
    }
    reporters.iter_mut().try_for_each(|reporter| reporter.finish(&run))?;
    Ok(run.succeeded())
}

fn run_selection(
    Selection { project, files, mut history, tests }: Selection,
    options: &Options,
    settings: &config::Settings,
    run: &mut Run,
    reporters: &mut [Box<dyn Reporter>],
) -> Result<(), Error> {
    let job = workers::Batch { project, manual_mocks: &files.manual_mocks, tests: &tests, silent: settings.silent };
    workers::run(&job, settings.workers, options.limits, &mut |progress| {
        match progress {
            workers::Progress::Running(paths) => reporters.iter_mut().for_each(|it| it.progress(&paths, run)),
            workers::Progress::Finished(file) => {
                history.record(&file);
                reporters.iter_mut().for_each(|reporter| reporter.file(&file));
                run.add(*file);
            }
        }
        if run.has_reached(settings.bail) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    history.write();
    run.updates_snapshots = settings.update_snapshot;
    for orphan in files.orphan_snapshots {
        if run.updates_snapshots {
            std::fs::remove_file(&orphan).map_err(|cause| Error::file(&orphan, cause))?;
        }
        run.orphan_snapshots.push(orphan);
    }
    Ok(())
}
