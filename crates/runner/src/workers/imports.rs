//! What loading a test file will do, worked out without running it.
//!
//! An ES module loads its imports before any code of its own runs. So a test file starts with a fixed series of steps,
//! each the loading of one module whose imports are already there. Taking those steps ahead changes nothing.

use std::path::Path;

use boa_engine::Context;
use rustc_hash::FxHashMap;
use vuelet_engine::modules;
use vuelet_loader::{Target, When};

/// A module with any of this in its text may change what later imports give, or care who imports it.
const NEVER_AHEAD: [&str; 4] = ["mock(", "Mock(", "resetModules(", "module.parent"];

/// A module's place in its [`Graph`].
pub(super) type ModuleId = usize;

/// The loading of a module, with all that it loads and that earlier steps have not.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) module: ModuleId,
    /// The size of those sources, as a measure of the work.
    pub(super) bytes: usize,
    may_be_ahead: bool,
}

/// One test file's way through the graph.
pub(super) struct Walk {
    pub(super) file: usize,
    /// The steps that can be taken before the file itself starts.
    pub(super) steps: Vec<Step>,
    /// Every module that it is expected to load.
    pub(super) modules: Vec<ModuleId>,
}

/// An import; `None` stands for a mock, or for a module that is missing.
type Import = (When, Option<ModuleId>);

struct Module {
    target: Target,
    /// Read on the first visit.
    contents: Option<(Step, Vec<Import>)>,
    /// The last file whose walk came here, and how far that has got.
    visit: Option<(usize, Visit)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Open,
    /// One of its own imports imports it, so it has to be entered first.
    InCycle,
    Done,
}

/// The modules that test files import, and that the set-up files have not loaded.
#[derive(Default)]
pub(super) struct Graph {
    ids: FxHashMap<Target, ModuleId>,
    modules: Vec<Module>,
}

impl Graph {
    pub(super) fn target(&self, module: ModuleId) -> &Target {
        &self.modules[module].target
    }

    pub(super) fn walk(&mut self, file: usize, path: &Path, cx: &mut Context) -> Walk {
        let mut walk = Walk { file, steps: Vec::new(), modules: Vec::new() };
        let root = self.id(Target::File(path.to_owned()));
        for (_, replaced) in self.contents(root, cx).1.into_iter().filter(|(when, _)| *when == When::Replaced) {
            replaced.into_iter().for_each(|module| self.modules[module].visit = Some((file, Visit::Done)));
        }
        self.visit(root, &mut walk, cx);
        // The last step is the file itself.
        walk.steps.pop();
        walk.steps.truncate(walk.steps.iter().take_while(|step| step.may_be_ahead).count());
        walk
    }

    fn visit(&mut self, module: ModuleId, walk: &mut Walk, cx: &mut Context) {
        match &mut self.modules[module].visit {
            Some((file, Visit::Done)) if *file == walk.file => return,
            Some((file, visit)) if *file == walk.file => return *visit = Visit::InCycle,
            visit => *visit = Some((walk.file, Visit::Open)),
        }
        walk.modules.push(module);
        let (mut step, imports) = self.contents(module, cx);
        let start = walk.steps.len();
        let mut ahead = start;
        for (when, import) in imports.into_iter().filter(|(when, _)| matches!(when, When::First | When::Loading)) {
            match import {
                Some(import) => self.visit(import, walk, cx),
                None => walk.steps.push(Step { module, bytes: 0, may_be_ahead: false }),
            }
            if when == When::First {
                ahead = walk.steps.len();
            }
        }
        let is_in_cycle =
            self.modules[module].visit.replace((walk.file, Visit::Done)) != Some((walk.file, Visit::Open));
        for inner in walk.steps.drain(if is_in_cycle { start } else { ahead }..) {
            step.bytes += inner.bytes;
            step.may_be_ahead &= inner.may_be_ahead;
        }
        walk.steps.push(step);
    }

    fn id(&mut self, target: Target) -> ModuleId {
        *self.ids.entry(target).or_insert_with_key(|target| {
            self.modules.push(Module { target: target.clone(), contents: None, visit: None });
            self.modules.len() - 1
        })
    }

    /// The step for the module's own code, and its imports.
    fn contents(&mut self, module: ModuleId, cx: &mut Context) -> (Step, Vec<Import>) {
        let Module { target, contents, .. } = &self.modules[module];
        let path = match (contents, target) {
            (Some(contents), _) => return contents.clone(),
            (None, Target::Builtin(_)) => return (Step { module, bytes: 0, may_be_ahead: true }, Vec::new()),
            (None, Target::File(path)) => path.clone(),
        };
        let mut imports = Vec::new();
        for import in modules::named_modules(cx, &path).into_iter().filter(|import| import.when != When::Later) {
            let is_mocked = vuelet_testing::is_module_mocked(cx, &path, &import.specifier);
            match modules::resolve(cx, &path, &import.specifier).ok().filter(|_| !is_mocked) {
                Some(found) if modules::is_loaded(cx, &found.target) => {}
                found => imports.push((import.when, found.map(|found| self.id(found.target)))),
            }
        }
        let source = std::fs::read_to_string(&path).unwrap_or_default();
        let step =
            Step { module, bytes: source.len(), may_be_ahead: !NEVER_AHEAD.iter().any(|text| source.contains(text)) };
        self.modules[module].contents.insert((step, imports)).clone()
    }
}
