//! The test runner of vuelet: configuration, workers and reporters.
//!
//! [`run`] reads the project's Jest configuration, finds the test files, runs each in a forked process and reports as
//! Jest does.

mod config;
mod coverage;
mod discover;
mod error;
mod imports;
mod order;
mod pattern;
mod related;
mod report;
mod selection;
mod watch;
mod workers;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use error::Error;
pub use order::Shard;
pub use related::Related;
pub use watch::{Change, Watcher};
pub use workers::Limits;

use config::{Configuration, Project};
use discover::Files;
use imports::Imports;
use report::{Reporter, Run};
use selection::Selection;

/// What the command line asks for.
#[derive(Clone, Debug, Default)]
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
    /// Run only the files that depend on these.
    pub related: Option<Related>,
    /// Stay, and run again on each change.
    pub watch: bool,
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
    /// Makes the allocator give freed memory back to the system, so that forked workers do not inherit it.
    pub trim_memory: Option<fn()>,
}

impl Options {
    fn prints_json(&self) -> bool {
        self.json && self.output_file.is_none()
    }
}

/// Runs the tests, and tells whether they passed.
///
/// # Safety
///
/// It forks and changes the environment, so the process must have no other thread.
pub unsafe fn run(options: &Options) -> Result<bool, Error> {
    report::choose_colors(options.colors);
    vuelet_engine::with_large_stack(|| match options.watch && !options.list {
        true => watch::run(options.clone()).map(|()| true),
        false => run_once(options),
    })
}

fn run_once(options: &Options) -> Result<bool, Error> {
    let run = Run::start();
    let mut configuration = Configuration::load(options)?;
    report::warnings(&configuration.warnings);
    let changed = options.related.as_ref().map(|related| related.files(&configuration.root)).transpose()?;
    let crawls: Vec<Files> = configuration.projects.iter().map(Files::crawl).collect();
    let mut selections = Vec::new();
    for (project, files) in configuration.projects.iter().zip(&crawls) {
        let mut selection = Selection::new(project, files, options)?;
        if let Some(changed) = &changed {
            selection.relate(changed, &mut Imports::new(project)?);
        }
        selection.settle(project, options);
        selections.push(selection);
    }
    if options.list {
        report::list(selections.iter().flat_map(|selection| &selection.tests), options.json);
        return Ok(true);
    }
    Ok(execute(run, &mut configuration, selections, options, &mut || false)?.succeeded())
}

/// Runs a selection from each project, and reports.
fn execute(
    mut run: Run,
    Configuration { root, settings, projects, scripts, .. }: &mut Configuration,
    mut selections: Vec<Selection>,
    options: &Options,
    is_interrupted: &mut dyn FnMut() -> bool,
) -> Result<Run, Error> {
    run.expected_files = selections.iter().map(|selection| selection.tests.len()).sum();
    let mut reporters = report::reporters(options, settings, root, run.expected_files);
    let mut measurements = coverage::Measurements::default();
    if run.expected_files == 0 {
        let follows_changes = options.related.as_ref().is_some_and(|it| !matches!(it, Related::Files(_)));
        run.may_be_empty = settings.pass_with_no_tests || options.only_failures || options.watch || follows_changes;
        report::no_tests(projects.iter().zip(selections.iter().map(|it| it.files)), options, run.may_be_empty);
    } else {
        scripts.run_hook(settings.global_setup.as_deref())?;
        for (project, selection) in projects.iter().zip(&mut selections) {
            let first = run.files.len();
            if !run.has_reached(settings.bail) && !is_interrupted() {
                run_selection(project, selection, options, settings, &mut run, &mut reporters, is_interrupted)?;
            }
            if let Some(coverage) = &settings.coverage {
                measurements.add(project, selection, &run.files[first..], coverage)?;
            }
        }
        scripts.run_hook(settings.global_teardown.as_deref())?;
    }
    reporters.iter_mut().for_each(|reporter| reporter.stop());
    if let Some(coverage) = settings.coverage.as_ref().filter(|_| run.expected_files > 0) {
        measurements.report(coverage, options, root, &mut run)?;
    }
    reporters.iter_mut().try_for_each(|reporter| reporter.finish(&run))?;
    Ok(run)
}

fn run_selection(
    project: &Project,
    Selection { files, history, tests, warm, .. }: &mut Selection,
    options: &Options,
    settings: &config::Settings,
    run: &mut Run,
    reporters: &mut [Box<dyn Reporter>],
    is_interrupted: &mut dyn FnMut() -> bool,
) -> Result<(), Error> {
    let job = workers::Batch::new(project, files, tests);
    let job = workers::Batch {
        silent: settings.silent,
        wants_inputs: options.watch,
        warm: *warm,
        trim_memory: options.trim_memory,
        ..job
    };
    workers::run(&job, settings.workers, options.limits, &mut |progress| {
        match progress {
            workers::Progress::Running(paths) => reporters.iter_mut().for_each(|it| it.progress(&paths, run)),
            workers::Progress::Finished(file) => {
                history.record(&file);
                reporters.iter_mut().for_each(|reporter| reporter.file(&file));
                run.add(*file);
            }
        }
        if run.has_reached(settings.bail) || is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    history.write();
    run.updates_snapshots = settings.update_snapshot;
    for orphan in files.orphan_snapshots.iter().filter(|orphan| orphan.exists()).cloned() {
        if run.updates_snapshots {
            std::fs::remove_file(&orphan).map_err(|cause| Error::file(&orphan, cause))?;
        }
        run.orphan_snapshots.push(orphan);
    }
    Ok(())
}

/// The way from the folder `base` to `path`. Both are full paths.
fn path_from(base: &Path, path: &Path) -> String {
    let shared = base.components().zip(path.components()).take_while(|(ours, theirs)| ours == theirs).count();
    let up = base.components().skip(shared).map(|_| std::path::Component::ParentDir);
    up.chain(path.components().skip(shared)).collect::<PathBuf>().to_string_lossy().into_owned()
}
