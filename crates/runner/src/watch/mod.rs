//! Watch mode. A key runs all that the filters select; a change runs only those of the files that it affects.

mod keyboard;
mod usage;
mod watcher;
mod workspace;

use std::collections::BTreeSet;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use console::style;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use serde_json::Value;

pub use watcher::{Change, Watcher};

use crate::config::Configuration;
use crate::order::History;
use crate::report::{self, Run, show};
use crate::selection::Selection;
use crate::{Error, Options, Related};
use keyboard::{END_OF_INPUT, Keyboard};
use workspace::Workspace;

/// How the names of the files start that the configuration is read from.
const CONFIGURATION_FILES: [&str; 5] = ["jest.config.", "package.json", "babel.config.", ".babelrc", "tsconfig.json"];

struct Watch {
    options: Options,
    configuration: Configuration,
    /// Whether `configuration` no longer follows from the options and the disk.
    is_stale: bool,
    /// One for each project.
    workspaces: Vec<Workspace>,
    keyboard: Keyboard,
    failing: BTreeSet<PathBuf>,
    snapshots_failed: bool,
    has_shown_keys: bool,
}

/// Why a run starts by itself.
#[derive(Clone, Copy)]
struct Cause<'a> {
    changed: &'a BTreeSet<PathBuf>,
    /// The test files that depend on them.
    affected: &'a BTreeSet<PathBuf>,
}

/// Runs until the user quits.
pub(crate) fn run(mut options: Options) -> Result<(), Error> {
    let configuration = Configuration::load(&options)?;
    let Configuration { root, projects, .. } = &configuration;
    let roots = projects.iter().flat_map(|project| &project.search.roots).filter(|it| !it.starts_with(root));
    // SAFETY: the caller of `run` promises that there is no other thread.
    let mut watcher = unsafe { Watcher::start(&roots.chain([root]).map(PathBuf::as_path).collect::<Vec<_>>()) }?;
    // Without a repository, there is no telling what has changed.
    options.related.take_if(|related| matches!(related, Related::Uncommitted) && related.files(root).is_err());
    let workspaces: Vec<Workspace> = projects.iter().map(Workspace::new).collect::<Result<_, _>>()?;
    let mut failing = BTreeSet::new();
    for (project, workspace) in projects.iter().zip(&workspaces).filter(|_| options.only_failures) {
        let history = History::read(project);
        failing.extend(workspace.files.tests.iter().filter(|test| history.failed(test)).cloned());
    }
    let keyboard = Keyboard::open();
    let (is_stale, snapshots_failed, has_shown_keys) = Default::default();
    let mut watch =
        Watch { options, configuration, is_stale, workspaces, keyboard, failing, snapshots_failed, has_shown_keys };

    watch.round(None);
    loop {
        match watch.keyboard.take() {
            Some('q' | END_OF_INPUT) => return Ok(()),
            Some(key) => watch.press(key),
            None if is_readable(watcher.as_fd()) => watch.react(&watcher.wait()?)?,
            None if watch.prepare() => {}
            None => drop(wait_for([watcher.as_fd()].into_iter().chain(watch.keyboard.fd()), PollTimeout::NONE)),
        }
    }
}

fn wait_for<'a>(inputs: impl Iterator<Item = BorrowedFd<'a>>, timeout: PollTimeout) -> bool {
    poll(&mut inputs.map(|fd| PollFd::new(fd, PollFlags::POLLIN)).collect::<Vec<_>>(), timeout).is_ok_and(|it| it > 0)
}

fn is_readable(input: BorrowedFd) -> bool {
    wait_for([input].into_iter(), PollTimeout::ZERO)
}

impl Watch {
    fn prepare(&mut self) -> bool {
        self.workspaces.iter_mut().zip(&self.configuration.projects).any(|(it, project)| it.prepare(project))
    }

    fn press(&mut self, key: char) {
        match key {
            '\n' | '\r' => {}
            'f' => self.options.only_failures ^= true,
            'a' | 'o' | 'c' => {
                self.options.related = (key == 'o').then_some(Related::Uncommitted);
                (self.options.patterns, self.options.only_failures) = (Vec::new(), false);
                self.set("testNamePattern", None);
            }
            'p' | 't' => {
                usage::clear_screen();
                let pattern = self.keyboard.ask(&usage::prompt(if key == 'p' { "filename" } else { "test name" }));
                let Some(pattern) = pattern.map(|it| Some(it).filter(|it| !it.is_empty())) else {
                    usage::clear_screen();
                    return self.press('w');
                };
                (self.options.related, self.options.by_path) = (None, false);
                match key {
                    'p' => self.options.patterns = pattern.into_iter().collect(),
                    _ => self.set("testNamePattern", pattern.map(Value::from)),
                }
            }
            'u' if self.snapshots_failed => return self.update_snapshots(),
            'w' => return show(&usage::keys(&self.options, self.snapshots_failed)),
            _ => return,
        }
        self.round(None);
    }

    /// Changes an option that the configuration takes in.
    fn set(&mut self, name: &str, value: Option<Value>) {
        self.is_stale |= self.options.overrides.remove(name) != value;
        self.options.overrides.extend(value.map(|value| (name.to_owned(), value)));
    }

    fn update_snapshots(&mut self) {
        self.set("updateSnapshot", Some(true.into()));
        self.round(None);
        self.set("updateSnapshot", None);
    }

    fn react(&mut self, changes: &[Change]) -> Result<(), Error> {
        let Configuration { settings, projects, .. } = &self.configuration;
        // What a run writes must not start the next.
        let is_output = |path: &Path| {
            path.extension().is_some_and(|extension| extension == "snap")
                || settings.coverage.as_ref().is_some_and(|coverage| path.starts_with(&coverage.directory))
        };
        let is_heeded = |it: &&Change| !is_output(&it.path) && !settings.unwatched.matches(&it.path.to_string_lossy());
        let changes: Vec<&Change> = changes.iter().filter(is_heeded).collect();
        let changed: BTreeSet<PathBuf> = changes.iter().map(|change| change.path.clone()).collect();
        if changed.iter().any(|path| self.configures(path)) {
            self.is_stale = true;
            self.round(None);
            return Ok(());
        }

        let mut affected = BTreeSet::new();
        for (workspace, project) in self.workspaces.iter_mut().zip(projects) {
            affected.append(&mut workspace.update(&changed, project));
            // A specifier may now lead to another file.
            if changes.iter().any(|change| change.came_or_went && project.search.is_module(&change.path)) {
                workspace.reset(project)?;
                affected.append(&mut workspace.update(&changed, project));
            }
        }
        affected.retain(|test| test.exists());
        self.failing.retain(|test| test.exists());
        if !affected.is_empty() {
            self.round(Some(Cause { changed: &changed, affected: &affected }));
        }
        Ok(())
    }

    fn configures(&self, path: &Path) -> bool {
        let (name, settings) = (path.file_name().unwrap_or_default().to_string_lossy(), &self.configuration.settings);
        CONFIGURATION_FILES.iter().any(|start| name.starts_with(start) && !name.ends_with('~'))
            || self.options.config.as_ref().is_some_and(|given| Path::new(given).file_name() == path.file_name())
            || settings.global_setup.iter().chain(&settings.global_teardown).any(|hook| hook == path)
    }

    /// Runs tests and shows the keys.
    fn round(&mut self, cause: Option<Cause>) {
        let mut unvisited = self.failing.clone();
        match self.run_tests(cause) {
            Ok(None) => return,
            Ok(Some(run)) => {
                for (workspace, project) in self.workspaces.iter_mut().zip(&self.configuration.projects) {
                    workspace.record(&run.files, project);
                }
                for file in &run.files {
                    unvisited.remove(&file.path);
                    self.failing.remove(&file.path);
                    self.failing.extend(file.failed().then(|| file.path.clone()));
                }
                self.snapshots_failed = run.snapshots_failed();
            }
            Err(error) => {
                usage::clear_screen();
                show(&format!("{} {error}\n", style("error:").red().bold()));
            }
        }
        show(&usage::still_failing(&unvisited, &self.configuration.root));
        match std::mem::replace(&mut self.has_shown_keys, true) {
            true if !self.snapshots_failed => show(&usage::hint()),
            _ => self.press('w'),
        }
    }

    /// Gives nothing if there was a cause, and the filters leave none of its test files.
    fn run_tests(&mut self, cause: Option<Cause>) -> Result<Option<Run>, Error> {
        let run = Run::start();
        if self.is_stale {
            self.reload()?;
        }
        let mut options = Options { only_failures: false, ..self.options.clone() };
        let root = &self.configuration.root;
        let changed = match cause {
            Some(cause) => Some(cause.changed.clone()),
            None => options.related.as_ref().map(|related| related.files(root)).transpose()?,
        };
        if let Some(cause) = cause {
            // An editor's own files are no news.
            let is_named = |it: &&PathBuf| self.workspaces.iter().any(|workspace| workspace.uses(it));
            let sources = cause.changed.iter().filter(is_named).take(usage::MAX_NAMED);
            options.related = Some(Related::Files(sources.map(|it| crate::path_from(root, it).into()).collect()));
        }
        let mut selections = Vec::new();
        for (workspace, project) in self.workspaces.iter_mut().zip(&self.configuration.projects) {
            let Workspace { files, imports, warm, .. } = workspace;
            let mut selection = Selection::new(project, files, &options)?;
            match (&changed, cause) {
                (Some(changed), Some(Cause { affected, .. })) => {
                    selection.narrow(changed, imports, |test| affected.contains(test))
                }
                (Some(changed), None) => selection.relate(changed, imports),
                (None, _) => {}
            }
            selection.tests.retain(|test| !self.options.only_failures || self.failing.contains(test));
            selection.settle(project, &options);
            selection.warm = warm.as_ref();
            selections.push(selection);
        }
        let is_empty = selections.iter().all(|selection| selection.tests.is_empty());
        if is_empty && cause.is_some() {
            return Ok(None);
        }
        usage::clear_screen();
        report::warnings(&self.configuration.warnings);
        if is_empty && self.options.only_failures {
            show(&format!("{}\n", style("No failed test found.").bold()));
            return Ok(Some(run));
        }
        let keyboard = &mut self.keyboard;
        let mut is_interrupted = || {
            let key = keyboard.peek();
            // Enter only stops a run, and a key that means nothing is dropped.
            let is_kept = key.is_some_and(|key| "aocfptq".contains(key) || key == END_OF_INPUT);
            is_kept || matches!(key.and_then(|_| keyboard.take()), Some('\n' | '\r'))
        };
        crate::execute(run, &mut self.configuration, selections, &options, &mut is_interrupted).map(Some)
    }

    fn reload(&mut self) -> Result<(), Error> {
        let configuration = Configuration::load(&self.options)?;
        self.workspaces.truncate(configuration.projects.len());
        for (index, project) in configuration.projects.iter().enumerate() {
            match self.workspaces.get_mut(index) {
                Some(workspace) => workspace.reset(project)?,
                None => self.workspaces.push(Workspace::new(project)?),
            }
        }
        (self.configuration, self.is_stale) = (configuration, false);
        Ok(())
    }
}
